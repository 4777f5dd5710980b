package eitherclient

import (
	"net/http"
)

func Fetch(proxied bool) {
	client := &http.Client{} // want notimeout
	if proxied {
		client = &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment}}
	}
	_, _ = client.Get("http://stock.internal")
}
