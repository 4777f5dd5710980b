//reslint:package bufio

package bufio

import (
	"io"

	"reslint/model"
)

// Reader is used up when its source is.
type Reader struct{ source io.Reader }

func NewReader(r io.Reader) *Reader            { return &Reader{r} }
func NewReaderSize(r io.Reader, _ int) *Reader { return &Reader{r} }

func (r *Reader) ReadString(byte) (string, error) { return model.Reply[string](), r.fill() }
func (r *Reader) ReadBytes(byte) ([]byte, error)  { return model.Reply[[]byte](), r.fill() }
func (r *Reader) ReadLine() ([]byte, bool, error) {
	return model.Reply[[]byte](), model.Unknown[bool](), r.fill()
}

func (r *Reader) fill() error {
	if conn, ok := r.source.(interface{ Reply() error }); model.Sure(r.source) && model.Sure(ok) && ok {
		return conn.Reply()
	}
	return model.Local()
}
