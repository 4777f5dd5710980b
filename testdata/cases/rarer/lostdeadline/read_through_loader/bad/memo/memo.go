package memo

import (
	"context"
	"sync"
)

type Loader[K comparable, V any] func(context.Context, K) (V, error)

type Cache[K comparable, V any] struct {
	mu   sync.Mutex
	seen map[K]V
	load Loader[K, V]
}

func New[K comparable, V any](l Loader[K, V]) *Cache[K, V] {
	return &Cache[K, V]{seen: map[K]V{}, load: l}
}

func (c *Cache[K, V]) Get(ctx context.Context, k K) (V, error) {
	c.mu.Lock()
	v, ok := c.seen[k]
	c.mu.Unlock()
	if ok {
		return v, nil
	}
	if err := ctx.Err(); err != nil {
		return v, err
	}
	v, err := c.load(context.TODO(), k)
	if err != nil {
		return v, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen[k] = v
	return v, nil
}
