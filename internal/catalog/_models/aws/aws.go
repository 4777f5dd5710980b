//reslint:package github.com/aws/aws-sdk-go-v2/aws

package aws

import (
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Retryer interface {
	IsErrorRetryable(error) bool
	MaxAttempts() int
	RetryDelay(attempt int, err error) (time.Duration, error)
}

type NopRetryer struct{}

func (NopRetryer) IsErrorRetryable(error) bool                  { return false }
func (NopRetryer) MaxAttempts() int                             { return 1 }
func (NopRetryer) RetryDelay(int, error) (time.Duration, error) { return 0, nil }

type Config struct {
	BaseEndpoint     *string
	HTTPClient       sdk.Doer
	Retryer          func() Retryer
	RetryMaxAttempts int
	APIOptions       []any
}

func NewConfig() *Config      { return &Config{} }
func (c Config) Copy() Config { return c }

// Before is for models: it tests the version of the SDK's core.
func Before(version string) bool { return model.Before(version) }

func String(s string) *string   { return &s }
func ToString(p *string) string { return *p }

func ANY(op model.Op) (any, error) { return sdk.Other(op) }
