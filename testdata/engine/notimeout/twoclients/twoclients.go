package twoclients

import (
	"net/http"

	"example.com/engine/remote"
)

func fetch(client *http.Client, url string) error {
	if client == nil {
		client = http.DefaultClient
	}
	return remote.Check(client.Get(url)) // want notimeout `the default client`
}

func Plain(url string) error { return fetch(nil, url) }

func Own(url string) error { return fetch(&http.Client{}, url) } // want notimeout
