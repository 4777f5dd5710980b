package sharedtransport

import (
	"net/http"

	"example.com/engine/remote"
)

var transport = &http.Transport{}

func Pull(url string) error {
	client := &http.Client{Transport: transport} // want notimeout
	return remote.Check(client.Get(url))
}

func Check(url string) error {
	client := &http.Client{Transport: transport}
	return remote.Check(client.Head(url))
}
