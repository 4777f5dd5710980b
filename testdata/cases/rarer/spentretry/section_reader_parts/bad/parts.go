package parts

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v4"
)

const partSize = 8 << 20

type part struct {
	n    int
	data *io.SectionReader
}

func (p part) reader() io.Reader { return p.data }

func split(f *os.File, size int64) []part {
	var out []part
	for off := int64(0); off < size; off += partSize {
		out = append(out, part{n: len(out) + 1, data: io.NewSectionReader(f, off, min(partSize, size-off))})
	}
	return out
}

var hc = &http.Client{Timeout: 2 * time.Minute}

func sender(ctx context.Context, session string, p part) backoff.Operation {
	return func() error {
		req, err := http.NewRequestWithContext(ctx, http.MethodPut, session+"/"+strconv.Itoa(p.n), p.reader())
		if err != nil {
			return backoff.Permanent(err)
		}
		resp, err := hc.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		switch {
		case resp.StatusCode >= 500:
			return errors.New(resp.Status)
		case resp.StatusCode >= 400:
			return backoff.Permanent(errors.New(resp.Status))
		}
		return nil
	}
}

func Upload(ctx context.Context, session string, f *os.File, size int64) error {
	for _, p := range split(f, size) {
		policy := backoff.WithContext(backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3), ctx)
		if err := backoff.Retry(sender(ctx, session, p), policy); err != nil {
			return fmt.Errorf("part %d: %w", p.n, err)
		}
	}
	return nil
}
