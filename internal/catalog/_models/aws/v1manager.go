//reslint:package github.com/aws/aws-sdk-go/service/s3/s3manager

package s3manager

import (
	s3 ".."
	"reslint/model"
	"reslint/model/sdk"
)

// The model of a client takes any method.
func NewUploader(session any) *s3.Client     { return s3.New(session) }
func NewDownloader(session any) *s3.Client   { return s3.New(session) }
func NewUploaderWithClient(client any) any   { return model.As[any](client) }
func NewDownloaderWithClient(client any) any { return model.As[any](client) }

func ANY(op model.Op) (any, error) {
	if op.Fails {
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}
