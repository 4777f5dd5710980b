//reslint:package github.com/aws/aws-sdk-go-v2/config

package config

import (
	"context"
	"strings"

	"../aws"
	"reslint/model"
	"reslint/model/sdk"
)

// LoadOptions has the same names for the same things.
type LoadOptions aws.Config

type option func(*LoadOptions) error

func LoadDefaultConfig(_ context.Context, opts ...option) (aws.Config, error) {
	o := &LoadOptions{}
	for _, set := range opts {
		if !model.Known(set) {
			return model.Unknown[aws.Config](), model.Local()
		}
		set(o)
	}
	return aws.Config{BaseEndpoint: o.BaseEndpoint, HTTPClient: o.HTTPClient, Retryer: o.Retryer, RetryMaxAttempts: o.RetryMaxAttempts, APIOptions: o.APIOptions}, model.Local()
}

func with(set func(*LoadOptions)) option {
	return func(o *LoadOptions) error {
		set(o)
		return nil
	}
}

func WithHTTPClient(c sdk.Doer) option        { return with(func(o *LoadOptions) { o.HTTPClient = c }) }
func WithRetryer(f func() aws.Retryer) option { return with(func(o *LoadOptions) { o.Retryer = f }) }
func WithRetryMaxAttempts(n int) option       { return with(func(o *LoadOptions) { o.RetryMaxAttempts = n }) }
func WithAPIOptions(all []any) option         { return with(func(o *LoadOptions) { o.APIOptions = all }) }

func ANY(op model.Op) (any, error) {
	if strings.HasPrefix(op.Name, "With") {
		return with(func(*LoadOptions) {}), nil
	}
	return sdk.Other(op)
}
