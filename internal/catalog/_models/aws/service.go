//reslint:package github.com/aws/aws-sdk-go-v2/service/*

// Package service is any client of the AWS SDK v2. It makes 3 attempts (DynamoDB 4,
// since core 1.48.0), with jitter, after a network error, throttling or 5xx. It
// has no timeout.
package service

import (
	"net/http"
	"strings"

	"../../aws"
	"../../aws/retry"
	awshttp "../../aws/transport/http"
	"./types"
	smithy "github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"reslint/model"
	"reslint/model/sdk"
)

type Options struct {
	HTTPClient       sdk.Doer
	Retryer          aws.Retryer
	RetryMaxAttempts int
	APIOptions       []any
	unsure           bool
}

func (o *Options) apply(opts []func(*Options)) {
	for _, set := range opts {
		if model.Known(set) {
			set(o)
		} else {
			o.unsure = true
		}
	}
}

type Client struct{ options Options }

func name() string {
	return strings.TrimPrefix(model.Package(), "github.com/aws/aws-sdk-go-v2/service/")
}

func NewFromConfig(c aws.Config, opts ...func(*Options)) *Client {
	if !model.Known(c.Retryer) {
		return &Client{Options{unsure: true}}
	}
	o := Options{HTTPClient: c.HTTPClient, RetryMaxAttempts: c.RetryMaxAttempts, APIOptions: c.APIOptions}
	if c.Retryer != nil {
		o.Retryer = c.Retryer()
	}
	return New(o, opts...)
}

func New(o Options, opts ...func(*Options)) *Client {
	if o.Retryer == nil {
		o.Retryer = retry.NewStandard()
		if strings.HasPrefix(name(), "dynamodb") && !aws.Before("v1.48.0") {
			o.Retryer = retry.AddWithMaxAttempts(o.Retryer, 4)
		}
	}
	o.apply(opts)
	return &Client{o}
}

// ANY covers paginators and waiters, which stand for their client, and the helpers.
func ANY(op model.Op) (any, error) {
	paged := strings.HasSuffix(op.Name, "Paginator") || strings.HasSuffix(op.Name, "Waiter")
	switch {
	case op.Type == "" && paged:
		return op.Args[0], nil
	case op.HasContext && op.Fails && op.Type != "" && op.Type != "PresignClient":
		return nil, sdk.Unseen("http", op)
	case op.Type == "" && strings.HasPrefix(op.Name, "With") && op.Name != "WithAPIOptions":
		return func(*Options) {}, nil
	}
	return nil, model.Local()
}

const longPolls = " ReceiveMessage GetActivityTask PollForActivityTask PollForDecisionTask Wait WaitForOutput "

func (c *Client) ANY(op model.Op) (any, error) {
	if !op.HasContext {
		return nil, model.Local()
	}
	o := c.options
	if op.Type == "Client" || op.Name == "NextPage" {
		o.apply(model.As[[]func(*Options)](op.Last))
	}
	if !model.Known(o.Retryer) || o.unsure || model.Opaque(o.Retryer) {
		return nil, sdk.Unseen("http", op)
	}
	client, attempts := o.HTTPClient, o.Retryer.MaxAttempts()
	if !model.Known(o.RetryMaxAttempts) || o.RetryMaxAttempts != 0 {
		attempts = o.RetryMaxAttempts
	}
	if o.APIOptions != nil { // a middleware may add a deadline
		client = model.Unknown[sdk.Doer]()
	}
	unlimited := model.Known(attempts) && attempts == 0
	for n := 1; ; n++ {
		r := sdk.Request(model.Limit(op.Ctx, 0, c), "https://"+name()+".amazonaws.com", op)
		if sdk.Is(op.Name, longPolls) {
			sdk.StayOpen(r)
		}
		resp, err := sdk.Send(client, r)
		if err = sdk.Failure(resp, err, failure); err == nil {
			return nil, nil
		}
		if !unlimited && n >= attempts || sdk.Over(op.Ctx, err) || !o.Retryer.IsErrorRetryable(err) {
			return nil, model.Told[error](&smithy.OperationError{Err: err})
		}
		wait, _ := o.Retryer.RetryDelay(n, err)
		if err := model.Sleep(op.Ctx, wait, false); err != nil {
			return nil, err
		}
	}
}

func failure(resp *http.Response) error {
	return &awshttp.ResponseError{ResponseError: &smithyhttp.ResponseError{Response: &smithyhttp.Response{Response: resp}, Err: types.New(resp.StatusCode)}}
}
