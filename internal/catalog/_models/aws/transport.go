//reslint:package github.com/aws/aws-sdk-go-v2/aws/transport/http

package http

import (
	"net/http"
	"time"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"reslint/model"
)

type BuildableClient struct {
	timeout   time.Duration
	transport http.Transport
}

func NewBuildableClient() *BuildableClient { return &BuildableClient{} }

func (b *BuildableClient) WithTimeout(d time.Duration) *BuildableClient {
	return &BuildableClient{d, b.transport}
}

func (b *BuildableClient) WithReadTimeout(d time.Duration) *BuildableClient { return b.WithTimeout(d) }

func (b *BuildableClient) WithTransportOptions(opts ...func(*http.Transport)) *BuildableClient {
	c := &BuildableClient{b.timeout, b.transport}
	for _, set := range opts {
		set(&c.transport)
	}
	return c
}

func (b *BuildableClient) Do(r *http.Request) (*http.Response, error) {
	return (&http.Client{Transport: &b.transport, Timeout: b.timeout}).Do(r)
}

func (b *BuildableClient) ANY(model.Op) (any, error) { return b, nil }

type ResponseError struct{ *smithyhttp.ResponseError }

func (e *ResponseError) Unwrap() error { return e.ResponseError }
