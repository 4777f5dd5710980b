//reslint:package github.com/Azure/azure-sdk-for-go/sdk/storage/* github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/service github.com/Azure/azure-sdk-for-go/sdk/security/keyvault/* github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/*/* github.com/Azure/azure-sdk-for-go/sdk/resourcemanager/*/*/v[0-9]* github.com/Azure/azure-sdk-for-go/sdk/data/aztables github.com/Azure/azure-sdk-for-go/sdk/data/azappconfig

// Package azure is the clients that are built on azcore. They make 4 attempts at any
// request, with jitter, after a network error, 429 or 5xx. TryTimeout is off.
package azure

import (
	"net/http"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"reslint/model"
	"reslint/model/sdk"
)

type options struct {
	Retry struct {
		MaxRetries                            int
		TryTimeout, RetryDelay, MaxRetryDelay time.Duration
		StatusCodes                           []int
		ShouldRetry                           any
	}
	Transport                         sdk.Doer
	PerCallPolicies, PerRetryPolicies []any
}

type ClientOptions struct{ ClientOptions options }

// Client stands for the clients that it makes, and for their pagers.
type Client struct{ options options }

func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "" && strings.HasPrefix(op.Name, "New") && strings.Contains(op.Name, "Client"):
		if o := model.As[*ClientOptions](op.Last); !model.Known(o) || o != nil {
			return &Client{o.ClientOptions}, model.Local()
		}
		return &Client{}, model.Local()
	case op.HasContext && op.Fails && strings.HasSuffix(op.Type, "Client"):
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}

func (c *Client) ANY(op model.Op) (any, error) {
	o, retry := c.options, c.options.Retry
	switch {
	case strings.HasSuffix(op.Name, "Client"):
		return c, nil
	case !op.HasContext || !op.Fails:
		return sdk.Other(op)
	case !model.Known(o.Transport) || o.PerCallPolicies != nil || o.PerRetryPolicies != nil || retry.StatusCodes != nil || retry.ShouldRetry != nil:
		return nil, sdk.Unseen("http", op)
	}
	for n := 0; ; n++ {
		resp, err := sdk.Send(o.Transport, sdk.Request(model.Limit(op.Ctx, retry.TryTimeout, c), "https://azure", op))
		if n >= sdk.Or(retry.MaxRetries, 3) || sdk.Over(op.Ctx, err) || !sdk.Transient(resp, err) {
			return nil, sdk.Failure(resp, err, func(resp *http.Response) error {
				return &azcore.ResponseError{StatusCode: resp.StatusCode, RawResponse: resp}
			})
		}
		longest := sdk.Or(retry.MaxRetryDelay, time.Minute)
		wait := sdk.Spread(sdk.Doubling(sdk.Or(retry.RetryDelay, 800*time.Millisecond), longest, n), 0.4)
		if err := model.Sleep(op.Ctx, sdk.Capped(sdk.RetryAfter(resp, wait)), false); err != nil {
			return nil, err
		}
	}
}
