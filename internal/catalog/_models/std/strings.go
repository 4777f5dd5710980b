//reslint:package strings

package strings

import "reslint/model"

func Contains(s, substr string) bool
func HasPrefix(s, prefix string) bool
func HasSuffix(s, suffix string) bool
func ToLower(s string) string
func ToUpper(s string) string
func TrimSuffix(s, suffix string) string
func TrimPrefix(s, prefix string) string
func Join(elems []string, sep string) string

func EqualFold(s, t string) bool { return ToLower(s) == ToLower(t) }

type Builder struct{ s string }

func (b *Builder) String() string { return b.s + model.Mix("", b.s) }

func (b *Builder) WriteString(s string) (int, error) {
	b.s += s
	return len(s), nil
}

type Reader struct {
	s     string
	spent bool
}

func NewReader(s string) *Reader { return &Reader{s: s} }
func (r *Reader) Reset(s string) { *r = Reader{s: s} }

func (r *Reader) Read([]byte) (int, error)

func (r *Reader) Seek(int64, int) (int64, error) {
	r.spent = false
	return 0, nil
}
