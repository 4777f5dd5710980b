// Package streamnames has functions that are named for streams. Only some of them keep one open.
package streamnames

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
)

func RunProxy() bool {
	resp, err := http.Get("http://front.test") // want notimeout
	if err != nil {
		return false
	}
	defer resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}

func send(url string) (*http.Response, error) { return http.Post(url, "", nil) } // want notimeout

func Subscribe() ([]byte, error) {
	resp, err := send("http://logs.test/subscriptions")
	if err != nil {
		return nil, err
	}
	return io.ReadAll(resp.Body)
}

func Tail(lines chan string) {
	resp, err := http.Get("http://logs.test/lines")
	if err != nil {
		return
	}
	for s := bufio.NewScanner(resp.Body); s.Scan(); {
		lines <- s.Text()
	}
}

func Follow(events chan any) {
	resp, err := http.Get("http://logs.test/all")
	if err != nil {
		return
	}
	d := json.NewDecoder(resp.Body)
	for {
		var event any
		if d.Decode(&event) != nil {
			return
		}
		events <- event
	}
}

func WatchOnce() ([]byte, error) {
	resp, err := http.Get("http://config.test/next")
	if err != nil {
		return nil, err
	}
	return io.ReadAll(resp.Body)
}

func ProxyTo(w http.ResponseWriter, url string) {
	if resp, err := http.Get(url); err == nil {
		body, _ := io.ReadAll(resp.Body)
		_, _ = w.Write(body)
	}
}
