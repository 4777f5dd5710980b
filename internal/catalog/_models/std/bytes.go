//reslint:package bytes

package bytes

import "reslint/model"

type Buffer struct {
	data  []byte
	spent bool
}

func NewBuffer(b []byte) *Buffer       { return &Buffer{data: b} }
func NewBufferString(s string) *Buffer { return &Buffer{data: []byte(s)} }

// Others write to a buffer through an interface, so its content is never certain.
func (b *Buffer) Bytes() []byte  { return append(b.data, model.Mix("", b.data)...) }
func (b *Buffer) String() string { return string(b.Bytes()) }
func (b *Buffer) Reset()         { b.data, b.spent = nil, false }

func (b *Buffer) Read([]byte) (int, error)
func (b *Buffer) WriteString(s string) (int, error) { return b.Write([]byte(s)) }

func (b *Buffer) Write(p []byte) (int, error) {
	b.data, b.spent = append(b.data, p...), false
	return len(p), nil
}

type Reader struct {
	data  []byte
	spent bool
}

func NewReader(b []byte) *Reader { return &Reader{data: b} }
func (r *Reader) Reset(b []byte) { *r = Reader{data: b} }

func (r *Reader) Read([]byte) (int, error)

func (r *Reader) Seek(int64, int) (int64, error) {
	r.spent = false
	return 0, nil
}
