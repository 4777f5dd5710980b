package breaker

import (
	"context"
	"slices"

	"github.com/reslint/reslint/runtime/internal/keyed"
)

const defaultGroupSize = 1024

// A Group has one breaker per key, such as a host or a shard, so that one bad
// key does not cut off the rest. It is safe for concurrent use.
type Group struct {
	breakers *keyed.Map[*Breaker]
}

// NewGroup returns a group of up to 1,024 breakers, each named after its key.
func NewGroup(opts ...Option) *Group { return NewGroupSize(defaultGroupSize, opts...) }

// NewGroupSize is [NewGroup] with another bound. A full group forgets the closed
// breaker that has been idle longest. Only if none is closed does it forget an
// open one, and last of all one that was tripped by hand.
func NewGroupSize(size int, opts ...Option) *Group {
	if size <= 0 {
		size = defaultGroupSize
	}
	opts = slices.Clone(opts)
	create := func(key string) *Breaker {
		b := New(opts...)
		b.name = key
		return b
	}
	return &Group{keyed.New(size, create, worth)}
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
func (g *Group) Snapshots() []Snapshot {
	var all []Snapshot
	for _, b := range g.breakers.Values() {
		all = append(all, b.Snapshot())
	}
	return all
}
