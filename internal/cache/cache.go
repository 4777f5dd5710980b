// Package cache keeps the results of earlier runs on disk.
package cache

import (
	"os"
	"path/filepath"
)

// Dir returns the cache folder, or "" if there is to be no cache.
// RESLINT_CACHE names the folder, or is "off".
func Dir() string {
	switch dir := os.Getenv("RESLINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "reslint")
	default:
		return dir
	}
}

// Clean removes every entry, and nothing else that the folder may hold.
func Clean() error {
	if Dir() == "" {
		return nil
	}
	return os.RemoveAll(filepath.Join(Dir(), "entries"))
}
