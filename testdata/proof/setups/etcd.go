package setups

import (
	"context"

	etcd "go.etcd.io/etcd/client/v3"
)

func withEtcd(url string, config etcd.Config, use func(*etcd.Client) error) error {
	config.Endpoints = []string{url}
	c, err := etcd.New(config)
	if err != nil {
		return err
	}
	return use(c)
}

func readKey(c *etcd.Client) error {
	_, err := c.Get(context.Background(), "k")
	return err
}

func GRPCEtcdGet(url string) error { return withEtcd(url, etcd.Config{}, readKey) }

func GRPCEtcdGrant(url string) error {
	return withEtcd(url, etcd.Config{MaxUnaryRetries: 3, BackoffWaitBetween: tiny}, func(c *etcd.Client) error {
		_, err := c.Grant(context.Background(), 5)
		return err
	})
}

func LoopOverGRPCEtcdPut(url string) error {
	return withEtcd(url, etcd.Config{}, func(c *etcd.Client) error {
		return twice(func() error {
			_, err := etcd.NewKV(c).Put(context.Background(), "k", "v")
			return err
		})
	})
}

func LoopOverGRPCEtcdTxn(url string) error {
	return withEtcd(url, etcd.Config{}, func(c *etcd.Client) error {
		return twice(func() error {
			_, err := c.Txn(context.Background()).Then(etcd.OpPut("k", "v")).Commit()
			return err
		})
	})
}

func SilentGRPCEtcdDialTimeout(url string) error {
	return withEtcd(url, etcd.Config{DialTimeout: brief}, readKey)
}

func SilentGRPCEtcdDeadline(url string) error {
	return withEtcd(url, etcd.Config{}, func(c *etcd.Client) error {
		ctx, cancel := context.WithTimeout(context.Background(), brief)
		defer cancel()
		_, err := c.Get(ctx, "k")
		return err
	})
}
