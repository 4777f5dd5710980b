package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/fix"
)

func TestFileThatChangedMeanwhileStopsAllWrites(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "a.go"), filepath.Join(t.TempDir(), "b.go")
	onDisk := map[string]string{first: "as read", second: "saved since"}
	r := &fix.Repair{Before: map[string][]byte{}, After: map[string][]byte{}}
	for name, text := range onDisk {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		r.Before[name], r.After[name] = []byte("as read"), []byte("fixed")
	}
	err := (&app{stderr: io.Discard}).writeFixes(t.Context(), r, nil)
	if err == nil || !strings.Contains(err.Error(), "b.go changed meanwhile") {
		t.Errorf("got the error %v", err)
	}
	for name, want := range onDisk {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}
