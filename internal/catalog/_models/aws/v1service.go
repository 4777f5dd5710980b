//reslint:package github.com/aws/aws-sdk-go/service/*

// Package service is any client of the AWS SDK v1. It makes 4 attempts (DynamoDB
// 11), with jitter, after throttling, 5xx or a network error other than a reset.
// It has no timeout.
package service

import (
	"context"
	"net/http"
	"strings"

	"../../aws"
	"../../aws/awserr"
	"../../aws/client"
	"../../aws/request"
	"../../aws/session"
	"reslint/model"
	"reslint/model/sdk"
)

type Client struct {
	Retryer request.Retryer
	http    *http.Client
}

func name() string { return strings.TrimPrefix(model.Package(), "github.com/aws/aws-sdk-go/service/") }

func New(provider any, configs ...*aws.Config) *Client {
	config := model.As[*session.Session](provider).Config.Copy(configs...)
	c, retries := &Client{http: config.HTTPClient}, 3
	if name() == "dynamodb" {
		retries = 10
	}
	if config.MaxRetries != nil && (!model.Known(*config.MaxRetries) || *config.MaxRetries >= 0) {
		retries = *config.MaxRetries
	}
	switch {
	case !model.Known(config.Retryer) || !model.Known(config.MaxRetries):
		c.Retryer = model.Unknown[request.Retryer]()
	case config.Retryer != nil:
		c.Retryer = config.Retryer.(request.Retryer)
	default:
		c.Retryer = client.DefaultRetryer{NumMaxRetries: retries}
	}
	if model.Known(c.http) && c.http == nil {
		c.http = http.DefaultClient
	}
	return c
}

// ANY covers clients that were built out of sight, and the methods of inputs.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type != "" && op.Fails && op.Name != "Validate":
		return nil, sdk.Unseen("http", op)
	case strings.HasPrefix(op.Name, "Set"):
		return nil, nil
	}
	return sdk.Other(op)
}

func (c *Client) ANY(op model.Op) (any, error) {
	if strings.HasSuffix(op.Name, "Request") && !op.Fails {
		return &request.Request{Ctx: context.Background(), Run: func(ctx context.Context) error { return c.send(ctx, op) }}, nil
	}
	if strings.Contains(op.Name, "Pages") || !op.Fails {
		model.Escape(op.Args)
	}
	if !op.Fails {
		return nil, nil
	}
	// The options of a call can set its retryer and its timeout.
	if options := model.As[[]any](op.Last); op.HasContext && op.Type != "Uploader" && op.Type != "Downloader" && len(options) > 0 {
		return nil, sdk.Unseen("http", op)
	}
	return nil, c.send(sdk.Context(op), op)
}

func (c *Client) send(ctx context.Context, op model.Op) error {
	if !model.Known(c.Retryer) {
		return sdk.Unseen("http", op)
	}
	for n := 0; ; n++ {
		r := sdk.Request(model.Limit(ctx, 0, c), "https://"+name()+".amazonaws.com", op)
		if strings.HasPrefix(op.Name, "ReceiveMessage") || strings.HasPrefix(op.Name, "WaitUntil") {
			sdk.StayOpen(r)
		}
		resp, err := c.http.Do(r)
		if err = awserr.Of(resp, err); err == nil {
			return nil
		}
		last := &request.Request{Error: err, HTTPResponse: resp, RetryCount: n}
		if n >= c.Retryer.MaxRetries() || sdk.Over(ctx, err) || !c.Retryer.ShouldRetry(last) || model.Sleep(ctx, c.Retryer.RetryRules(last), false) != nil {
			return err
		}
	}
}
