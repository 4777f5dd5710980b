// Package streams makes calls that are meant to stay open.
package streams

import (
	"io"
	"net/http"
	"net/http/httputil"

	"example.com/engine/remote"
)

func Events(out io.Writer) error {
	req, err := http.NewRequest("GET", "https://builds.example/feed", nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept", "text/event-stream")
	resp, err := (&http.Client{}).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.Copy(out, resp.Body)
	return err
}

func Pods() error {
	return remote.Check((&http.Client{}).Get("https://cluster.example/api/v1/pods?watch=true"))
}

func Gateway() error {
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.Host = "app.example" }}
	return http.ListenAndServe("localhost:8080", proxy)
}
