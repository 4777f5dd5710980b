//reslint:package github.com/go-kit/kit/sd/lb

// Package lb asks its balancer for an endpoint on each attempt, and does not wait.
// One timeout covers all attempts.
package lb

import (
	"context"
	"time"

	"reslint/model"
)

type endpoint func(context.Context, any) (any, error)

type balancer interface{ Endpoint() (endpoint, error) }

type endpointer interface{ Endpoints() ([]endpoint, error) }

// Any endpoint stands for all.
type anyOf struct{ endpointer }

func NewRoundRobin(e endpointer) balancer { return anyOf{e} }
func NewRandom(e endpointer) balancer     { return anyOf{e} }

func (b anyOf) Endpoint() (endpoint, error) {
	all, err := b.Endpoints()
	return all[0], err
}

func Retry(attempts int, timeout time.Duration, b balancer) endpoint {
	return RetryWithCallback(timeout, b, func(n int, _ error) (bool, error) { return n < attempts, nil })
}

func RetryWithCallback(timeout time.Duration, b balancer, again func(int, error) (bool, error)) endpoint {
	return func(ctx context.Context, request any) (any, error) {
		ctx, _ = context.WithTimeout(ctx, timeout)
		for n, start := 1, time.Now(); ; n++ {
			call, _ := b.Endpoint()
			reply, err := call(ctx, request)
			if err == nil || again == nil && time.Since(start) > timeout {
				return reply, err
			}
			if again != nil {
				if more, _ := again(n, err); !more {
					return nil, err
				}
			}
			// The next attempt usually goes to another host.
			if err := model.Sleep(ctx, 0, true); err != nil {
				return nil, err
			}
		}
	}
}
