package scans

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/cenkalti/backoff/v4"
)

type form struct {
	buf  bytes.Buffer
	kind string
}

func encode(name string, pdf []byte) (*form, error) {
	f := new(form)
	w := multipart.NewWriter(&f.buf)
	part, err := w.CreateFormFile("document", name)
	if err != nil {
		return nil, err
	}
	if _, err := part.Write(pdf); err != nil {
		return nil, err
	}
	f.kind = w.FormDataContentType()
	return f, w.Close()
}

func (f *form) reader() io.Reader { return bytes.NewReader(f.buf.Bytes()) }

type Vault struct{ HTTP *http.Client }

func (v Vault) Save(ctx context.Context, name string, pdf []byte) error {
	f, err := encode(name, pdf)
	if err != nil {
		return err
	}
	return backoff.Retry(func() error {
		req, err := http.NewRequestWithContext(ctx, http.MethodPut, "https://vault.example/scans/"+name, f.reader())
		if err != nil {
			return backoff.Permanent(err)
		}
		req.Header.Set("Content-Type", f.kind)
		resp, err := v.HTTP.Do(req)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode >= 500 {
			return errors.New(resp.Status)
		}
		return nil
	}, backoff.WithContext(backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3), ctx))
}
