package source

import (
	"os"
	"path/filepath"
)

// FindUp looks for the names in dir and then in each folder above it, and
// returns the paths of those in the first folder that has any.
func FindUp(dir string, names ...string) (found []string) {
	for {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				found = append(found, filepath.Join(dir, name))
			}
		}
		if found != nil || dir == filepath.Dir(dir) {
			return found
		}
		dir = filepath.Dir(dir)
	}
}
