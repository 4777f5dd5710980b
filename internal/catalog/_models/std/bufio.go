//reslint:package bufio

package bufio

import (
	"io"
	"net"

	"reslint/model"
)

// Reader is used up when its source is.
type Reader struct{ source io.Reader }

func NewReader(r io.Reader) *Reader            { return &Reader{r} }
func NewReaderSize(r io.Reader, _ int) *Reader { return &Reader{r} }

func (r *Reader) ReadString(byte) (string, error) { return model.Reply[string](), r.fill() }
func (r *Reader) ReadBytes(byte) ([]byte, error)  { return model.Reply[[]byte](), r.fill() }

func (r *Reader) fill() error {
	if conn, ok := r.source.(*net.TCPConn); ok && model.Sure(r.source) {
		_, err := conn.Read(nil)
		return err
	}
	return model.Local()
}
