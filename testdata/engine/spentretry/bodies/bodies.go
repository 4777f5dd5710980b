// Package bodies sends a body, or uses a deadline, more than once.
package bodies

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"example.com/engine/remote"
)

const url = "https://files.example/report"

func SameRequest(data []byte) (err error) {
	req, _ := http.NewRequest("PUT", url, bytes.NewReader(data))
	for n := range 3 { // want spentretry
		if err = remote.Send(req); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Refilled(data []byte) (err error) {
	req, _ := http.NewRequest("PUT", url, nil)
	for n := range 3 {
		req.Body = io.NopCloser(bytes.NewReader(data))
		if err = remote.Send(req); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func put(body io.Reader) error {
	req, _ := http.NewRequest("PUT", url, io.NopCloser(body))
	return remote.Send(req)
}

func SameFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for n := range 3 { // want spentretry
		if err = put(file); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Rewound(file *os.File) (err error) {
	for n := range 3 {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if err = put(file); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Rebuilt(text string) (err error) {
	for n := range 3 {
		if err = put(strings.NewReader(text)); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func SameDeadline() (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	for n := range 3 { // want spentretry
		if err = remote.GetContext(ctx, url); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func Budget() (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	for n := range 3 {
		if err = remote.GetContext(ctx, url); err == nil || ctx.Err() != nil {
			break
		}
		remote.Pause(n)
	}
	return err
}
