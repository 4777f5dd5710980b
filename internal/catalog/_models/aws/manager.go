//reslint:package github.com/aws/aws-sdk-go-v2/feature/s3/manager

// Package manager uploads and downloads with the attempts and limits of its S3 client.
package manager

import (
	"reslint/model"
	"reslint/model/sdk"
)

// The model of a client takes any method.
func NewUploader(client any) any   { return model.As[any](client) }
func NewDownloader(client any) any { return model.As[any](client) }

func ANY(op model.Op) (any, error) {
	if op.HasContext && op.Fails {
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}
