package cross

import (
	"bytes"
	"errors"
	"net/http"
	"time"

	"example.com/shop/cross/again"
)

var client = &http.Client{Timeout: 5 * time.Second}

func send(req *http.Request) error {
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}

func Upload(data []byte) error {
	body := bytes.NewReader(data)
	return again.Do(func() error { // want `^spentretry: .* a body that the first attempt has read`
		req, _ := http.NewRequest(http.MethodPut, "https://files.example/report", body)
		return send(req)
	})
}
