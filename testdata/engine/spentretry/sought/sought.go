// Package sought rewinds its source through an interface of its own.
package sought

import (
	"io"

	"example.com/engine/remote"
)

type Source interface {
	Seekable() bool
	Seek(int64, int) (int64, error)
}

func Upload(body io.Reader, source Source) (err error) {
	for n := range 3 { // want nonidempotentretry?
		if err = remote.Check(remote.Client.Post("http://blobs.test/search", "", body)); err == nil {
			break
		}
		if source.Seekable() {
			_, _ = source.Seek(0, io.SeekStart)
		}
		remote.Pause(n)
	}
	return err
}
