package catalog

import (
	"strings"
	"testing"
)

func TestEveryModelCompiles(t *testing.T) {
	for _, f := range index().all {
		if !strings.HasPrefix(f.source, directive) {
			t.Errorf("%s does not start with %q", f.name, directive)
		}
		for _, glob := range f.globs {
			path := strings.NewReplacer("v*", "v2", "[0-9]*", "2", "[0-9]", "2", "*", "x").Replace(glob)
			if _, err := check(path); err != nil {
				t.Errorf("%s as %s: %v", f.name, path, err)
			} else if Model(path).Path != path {
				t.Errorf("%s was not lowered as %s", f.name, path)
			}
		}
	}
}
