package registry

import (
	"time"

	"github.com/hashicorp/consul/api"
)

func Follow(changed func([]*api.ServiceEntry)) error {
	client, _ := api.NewClient(api.DefaultConfig())
	for index := uint64(0); ; {
		entries, meta, err := client.Health().Service("stock", "", true, &api.QueryOptions{WaitIndex: index, WaitTime: time.Minute})
		if err != nil {
			return err
		}
		index = meta.LastIndex
		changed(entries)
	}
}

func Next(index uint64) {
	client, _ := api.NewClient(api.DefaultConfig())
	_, _, _ = client.KV().Get("mode", &api.QueryOptions{WaitIndex: index})
}

func Given(kv *api.KV, config *api.Config) {
	_, _, _ = kv.Get("mode", nil)
	client, _ := api.NewClient(config)
	_, _ = client.KV().Delete("mode", nil)
}
