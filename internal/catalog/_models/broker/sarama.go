//reslint:package github.com/IBM/sarama github.com/Shopify/sarama

// Package sarama has a producer that makes 4 attempts, a fixed 100ms apart, and
// waits 30s for each reply.
package sarama

import (
	"context"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	Net      struct{ ReadTimeout time.Duration }
	Producer struct {
		Retry struct {
			Max         int
			Backoff     time.Duration
			BackoffFunc func(retries, most int) time.Duration
		}
	}
}

func NewConfig() *Config {
	c := &Config{}
	c.Net.ReadTimeout, c.Producer.Retry.Max, c.Producer.Retry.Backoff = 30*time.Second, 3, 100*time.Millisecond
	return c
}

func NewExponentialBackoff(first, longest time.Duration) func(int, int) time.Duration {
	return func(n, _ int) time.Duration { return sdk.Spread(sdk.Doubling(first, longest, n), 0.4) }
}

type producer struct{ config *Config }

func NewSyncProducer(brokers any, c *Config) (*producer, error) {
	if model.Known(c) && c == nil {
		c = NewConfig()
	}
	return &producer{c}, connect(brokers)
}

func connect(brokers any) error {
	return sdk.Hide(model.Do(model.Call{Ctx: context.Background(), Protocol: "kafka", Method: "connect", Target: "kafka?" + model.Mix("", brokers), Unsure: true}))
}

func (p *producer) ANY(op model.Op) (any, error) {
	if !sdk.Is(op.Name, " SendMessage SendMessages ") || !model.Known(p.config) {
		return ANY(op)
	}
	retry := p.config.Producer.Retry
	ctx := model.Limit(context.Background(), p.config.Net.ReadTimeout, p)
	for n := 1; ; n++ {
		err := model.Do(model.Call{Ctx: ctx, Protocol: "kafka", Method: op.Name, Target: "kafka?" + model.Mix("", op.Args)})
		if err == nil || n > retry.Max || !sdk.Passing(err) {
			return nil, sdk.Hide(err)
		}
		wait := retry.Backoff
		if retry.BackoffFunc != nil {
			wait = retry.BackoffFunc(n, retry.Max)
		}
		model.Sleep(context.Background(), wait, false)
	}
}

func ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	switch {
	case sdk.Is(op.Name, " NewClient NewConsumer NewConsumerGroup NewAsyncProducer NewClusterAdmin "):
		return nil, connect(op.Args[0])
	case sdk.Is(op.Name, " SendMessage SendMessages "):
		return nil, sdk.Unseen("kafka", op)
	case op.Name == "Consume":
		return nil, sdk.Hide(model.Do(model.Call{Ctx: op.Ctx, Protocol: "kafka", Method: op.Name, Target: "kafka", Stream: true}))
	}
	return nil, model.Local()
}
