package strict

import (
	"bytes"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Upload(data []byte, refresh func() string) (resp *http.Response, err error) {
	req, _ := http.NewRequest(http.MethodPut, "https://files.example/report", bytes.NewReader(data))
	for range 2 { // want `^spentretry \(likely\): `
		if resp, err = client.Do(req); err != nil || resp.StatusCode != http.StatusUnauthorized {
			break
		}
		resp.Body.Close()
		req.Header.Set("Authorization", refresh())
	}
	return resp, err
}
