package source

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadDocument reads a text file of at most limit MiB, and returns it as UTF-8
// without a byte order mark.
func ReadDocument(name string, limit int) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(f, int64(limit)<<22), unicode.BOMOverride(transform.Nop)))
	if err == nil && len(data) > limit<<20 {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, limit)
	}
	return data, err
}
