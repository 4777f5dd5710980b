//reslint:package bufio

package bufio

import "io"

// Reader is used up when its source is.
type Reader struct{ source io.Reader }

func NewReader(r io.Reader) *Reader            { return &Reader{r} }
func NewReaderSize(r io.Reader, _ int) *Reader { return &Reader{r} }
