//reslint:package github.com/IBM/sarama github.com/Shopify/sarama

// Package sarama has a producer that makes 4 attempts, a fixed 100ms apart, and
// waits 30s for each reply. A request of a Client, ClusterAdmin or Broker counts as
// one attempt, and what a Client answers from its metadata as none.
package sarama

import (
	"context"
	"errors"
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

var ErrOutOfBrokers = errors.New("kafka: client has run out of available brokers to talk to")

func connect(brokers any) error {
	err := model.Do(model.Call{Ctx: context.Background(), Protocol: "kafka", Method: "connect", Target: "kafka?" + model.Mix("", brokers), Unsure: true})
	switch {
	case !model.Replaying() || !sdk.Broken(err):
		return sdk.Hide(err)
	case model.Before("v1.31.1"):
		return model.Told(ErrOutOfBrokers)
	}
	return model.Told(errors.Join(ErrOutOfBrokers, err))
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

// client stands for a Client or a ClusterAdmin.
type client struct {
	kind   string
	config *Config
}

func NewClient(brokers any, c *Config) (*client, error) {
	if model.Known(c) && c == nil {
		c = NewConfig()
	}
	return &client{"Client", c}, connect(brokers)
}

func NewClusterAdmin(brokers any, c *Config) (*client, error) {
	admin, err := NewClient(brokers, c)
	admin.kind = "ClusterAdmin"
	return admin, err
}

func NewClusterAdminFromClient(c any) (*client, error) {
	return &client{"ClusterAdmin", model.As[*client](c).config}, model.Local()
}

func NewSyncProducerFromClient(c any) (*producer, error) {
	return &producer{model.As[*client](c).config}, model.Local()
}

func (c *client) Config() *Config { return c.config }

func (c *client) ANY(op model.Op) (any, error) {
	if op.Type = c.kind; !asksBroker(op) || !model.Known(c.config) {
		return ANY(op)
	}
	return nil, request(model.Limit(context.Background(), c.config.Net.ReadTimeout, c), op, false)
}

func asksBroker(op model.Op) bool {
	switch op.Type {
	case "Client":
		return sdk.Is(op.Name, " GetOffset InitProducerID RefreshMetadata RefreshController RefreshCoordinator RefreshTransactionCoordinator ")
	case "ClusterAdmin", "Broker":
		return op.Fails && !sdk.Is(op.Name, " Open Close Connected Controller Coordinator AsyncProduce ")
	}
	return false
}

// request has the protocol of a client that holds calls back: each broker has one
// connection, with Net.MaxOpenRequests in flight at most.
func request(ctx context.Context, op model.Op, unsure bool) error {
	return sdk.Hide(model.Do(model.Call{Ctx: ctx, Protocol: "sdk", Method: op.Name, Target: "kafka?" + model.Mix("", op.Args), Unsure: unsure}))
}

func ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	switch {
	case sdk.Is(op.Name, " NewConsumer NewConsumerGroup NewAsyncProducer "):
		return nil, connect(op.Args[0])
	case sdk.Is(op.Name, " SendMessage SendMessages "):
		return nil, sdk.Unseen("kafka", op)
	case asksBroker(op):
		return nil, request(context.Background(), op, true)
	case op.Name == "Consume":
		return nil, sdk.Hide(model.Do(model.Call{Ctx: op.Ctx, Protocol: "kafka", Method: op.Name, Target: "kafka", Stream: true}))
	}
	return nil, model.Local()
}
