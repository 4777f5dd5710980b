//reslint:package github.com/aws/aws-sdk-go/aws/client

package client

import (
	"time"

	"../awserr"
	"../request"
	"reslint/model/sdk"
)

type DefaultRetryer struct {
	NumMaxRetries                int
	MinRetryDelay, MaxRetryDelay time.Duration
}

func (d DefaultRetryer) MaxRetries() int { return d.NumMaxRetries }

func (d DefaultRetryer) ShouldRetry(r *request.Request) bool {
	if r.HTTPResponse != nil {
		return sdk.Transient(r.HTTPResponse, nil)
	}
	return !sdk.Reset(r.Error.(awserr.Error).OrigErr()) // the server may have run it
}

func (d DefaultRetryer) RetryRules(r *request.Request) time.Duration {
	return sdk.Spread(sdk.Doubling(sdk.Or(d.MinRetryDelay, 30*time.Millisecond), sdk.Or(d.MaxRetryDelay, 5*time.Minute), r.RetryCount+1), 0.5)
}

type NoOpRetryer struct{}

func (NoOpRetryer) MaxRetries() int                           { return 0 }
func (NoOpRetryer) ShouldRetry(*request.Request) bool         { return false }
func (NoOpRetryer) RetryRules(*request.Request) time.Duration { return 0 }
