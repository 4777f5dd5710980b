//reslint:package github.com/elastic/go-elasticsearch/v[0-9]/esapi

package esapi

import (
	"net/http"
	"strings"

	"reslint/model"
	"reslint/model/sdk"
)

type Response struct{ StatusCode int }

func (r *Response) IsError() bool { return r.StatusCode > 299 }

// Reply is for models.
func Reply(resp *http.Response, err error) (*Response, error) {
	if err != nil {
		return nil, err
	}
	return &Response{resp.StatusCode}, nil
}

type transport interface {
	Perform(*http.Request) (*http.Response, error)
}

// ANY covers the options of each operation, and its request type.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Name == "WithContext":
		return func(o *model.Op) { o.Ctx = op.Ctx }, nil
	case strings.HasPrefix(op.Name, "With"):
		return func(*model.Op) {}, nil
	case op.Name != "Do":
		return sdk.Other(op)
	case !model.Known(op.Last):
		return nil, sdk.Unseen("http", op)
	}
	op.Name = op.Type
	return Reply(op.Last.(transport).Perform(sdk.Request(op.Ctx, "https://elasticsearch", op)))
}
