//reslint:package io

package io

import (
	"errors"

	"reslint/model"
)

var (
	EOF              = errors.New("EOF")
	ErrUnexpectedEOF = errors.New("unexpected EOF")
)

type Reader interface{ Read([]byte) (int, error) }

type Writer interface{ Write([]byte) (int, error) }

type ReadCloser interface {
	Reader
	Close() error
}

type nopCloser struct{ Reader }

func (nopCloser) Close() error { return nil }

func NopCloser(r Reader) ReadCloser        { return nopCloser{r} }
func TeeReader(r Reader, _ Writer) Reader  { return nopCloser{r} }
func LimitReader(r Reader, _ int64) Reader { return nopCloser{r} }

func ReadAll(Reader) ([]byte, error)

// stream stands for a reader that a caller out of sight supplies.
type stream struct{ spent bool }

func (*stream) Read([]byte) (int, error)
func (*stream) Close() error

type PipeReader struct{ spent bool }

func (*PipeReader) Read([]byte) (int, error)

func Pipe() (*PipeReader, any) { return &PipeReader{}, model.Unknown[any]() }

type SectionReader struct{ spent bool }

func NewSectionReader() *SectionReader { return &SectionReader{} }

func (*SectionReader) Read([]byte) (int, error)

func (r *SectionReader) Seek(int64, int) (int64, error) {
	r.spent = false
	return model.Unknown[int64](), model.Local()
}
