//reslint:package google.golang.org/api/option

package option

import (
	"net/http"

	"reslint/model"
	"reslint/model/sdk"
)

type setter func(*sdk.Doer)

func WithHTTPClient(c *http.Client) setter { return func(d *sdk.Doer) { *d = c } }

func ANY(model.Op) (any, error) { return setter(func(*sdk.Doer) {}), nil }

// Client is for models: the client that some options choose, or nil.
func Client(opts []any) sdk.Doer {
	var client sdk.Doer
	for _, o := range opts {
		if !model.Known(o) {
			return model.Unknown[sdk.Doer]()
		}
		model.As[setter](o)(&client)
	}
	return client
}
