package breaker

import (
	"context"

	"github.com/reslint/reslint/runtime/internal/keyed"
)

// A Group has one breaker per key, such as a host or a shard, so that one bad
// key does not cut off the rest. It is safe for concurrent use.
type Group struct {
	breakers *keyed.Map[*Breaker]
}

// NewGroup returns a group whose breakers are named after their keys. When it
// is full (see [MaxKeys]), it forgets the closed breaker that has been idle
// longest. Only if none is closed does it forget an open one, and last of all
// one that was tripped by hand.
func NewGroup(opts ...Option) *Group {
	shared := New(opts...).config
	create := func(key string) *Breaker { return New(func(c *config) { *c = shared }, Name(key)) }
	return &Group{keyed.New(shared.maxKeys, create, worth)}
}

func worth(b *Breaker) int {
	switch p := b.phase.Load(); {
	case p.state == Closed:
		return 0
	case p.until != never:
		return 1
	}
	return 2
}

// Get returns the breaker of key, and makes it if need be.
func (g *Group) Get(key string) *Breaker { return g.breakers.Get(key) }

// Do is [Breaker.Do] on the breaker of key.
func (g *Group) Do(ctx context.Context, key string, fn func(context.Context) error) error {
	return g.Get(key).Do(ctx, fn)
}

// Snapshots returns a snapshot of each breaker, most recently used first.
func (g *Group) Snapshots() (all []Snapshot) {
	g.breakers.Each(func(b *Breaker) { all = append(all, b.Snapshot()) })
	return all
}
