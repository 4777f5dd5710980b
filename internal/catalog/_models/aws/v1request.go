//reslint:package github.com/aws/aws-sdk-go/aws/request

package request

import (
	"context"
	"net/http"
	"time"

	aws ".."
	"reslint/model"
)

type Retryer interface {
	MaxRetries() int
	ShouldRetry(*Request) bool
	RetryRules(*Request) time.Duration
}

type Request struct {
	Error        error
	HTTPResponse *http.Response
	RetryCount   int

	Ctx context.Context // for models, as is Run
	Run func(context.Context) error
}

func (r *Request) SetContext(ctx context.Context) { r.Ctx = ctx }

func (r *Request) Send() error {
	if !model.Known(r.Run) {
		return model.Local()
	}
	return r.Run(r.Ctx)
}

func WithRetryer(c *aws.Config, retryer any) *aws.Config {
	c.Retryer = retryer
	return c
}
