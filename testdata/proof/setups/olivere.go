package setups

import (
	"context"
	"net/http"

	"github.com/olivere/elastic/v7"
)

func search(url string, opts ...elastic.ClientOptionFunc) error {
	c, err := elastic.NewSimpleClient(append(opts, elastic.SetURL(url))...)
	if err != nil {
		return err
	}
	_, err = c.Search("orders").Query(elastic.NewMatchAllQuery()).Do(context.Background())
	return err
}

func Olivere(url string) error { return search(url) }

func OlivereMaxRetries(url string) error {
	return search(url, elastic.SetMaxRetries(3), elastic.SetRetryStatusCodes(503))
}

func SilentOlivere(url string) error { return search(url, elastic.SetGzip(true)) }

func SilentOlivereClientTimeout(url string) error {
	return search(url, elastic.SetHttpClient(&http.Client{Timeout: brief}))
}
