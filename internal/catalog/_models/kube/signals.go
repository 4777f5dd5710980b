//reslint:package sigs.k8s.io/controller-runtime/pkg/manager/signals

// Package signals gives a context that only a signal ends.
package signals

import "context"

func SetupSignalHandler() context.Context {
	ctx, _ := context.WithCancel(context.Background())
	return ctx
}
