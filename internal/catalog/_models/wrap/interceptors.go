//reslint:package go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc github.com/grpc-ecosystem/go-grpc-prometheus github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/logging

// Package interceptors measures, logs or traces gRPC calls, and passes them on unchanged.
package interceptors

import (
	"context"
	"strings"

	"google.golang.org/grpc"
	"reslint/model"
	"reslint/model/sdk"
)

func pass(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...any) error {
	return invoke(ctx, method, req, reply, cc, opts...)
}

func ANY(op model.Op) (any, error) {
	if strings.HasSuffix(op.Name, "UnaryClientInterceptor") {
		return pass, nil
	}
	return sdk.Other(op)
}
