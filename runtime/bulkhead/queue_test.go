//go:build go1.25

package bulkhead_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reslint/reslint/runtime/bulkhead"
)

func drain(t *testing.T, q *bulkhead.Queue[int]) (items []int) {
	for {
		item, err := q.Get(t.Context())
		if err != nil {
			want(t, "error at the end", err, bulkhead.ErrClosed)
			return items
		}
		items = append(items, item)
	}
}

func TestFullQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for overflow, c := range map[bulkhead.Overflow]struct {
			err           error
			kept, dropped string
		}{
			bulkhead.Block:      {context.DeadlineExceeded, "[1 2]", "[]"},
			bulkhead.Reject:     {bulkhead.ErrFull, "[1 2]", "[]"},
			bulkhead.DropOldest: {nil, "[2 3]", "[1]"},
			bulkhead.DropNewest: {nil, "[1 2]", "[3]"},
		} {
			var dropped []int
			q := bulkhead.NewQueue(2, overflow, func(n int) { dropped = append(dropped, n) })
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			want(t, "first", q.Put(ctx, 1), nil)
			want(t, "second", q.Put(ctx, 2), nil)
			want(t, "third", q.Put(ctx, 3), c.err)
			cancel()
			_, err := q.Get(ctx)
			want(t, "Get with an ended context", err, ctx.Err())
			want(t, "Put with an ended context", q.Put(ctx, 4), ctx.Err())
			want(t, "length", q.Len(), 2)
			q.Close()
			want(t, "kept", fmt.Sprint(drain(t, q)), c.kept)
			want(t, "dropped", fmt.Sprint(dropped), c.dropped)
		}
	})
}

func TestBlockedProducersGoInOrderAndWakeOnClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := bulkhead.NewQueue[int](1, bulkhead.Block, nil)
		for i, err := range []error{nil, nil, nil, bulkhead.ErrClosed, bulkhead.ErrClosed} {
			go func() { want(t, "Put", q.Put(t.Context(), i), err) }()
			synctest.Wait()
		}
		for i := range 2 {
			item, _ := q.Get(t.Context())
			want(t, "item", item, i)
		}
		q.Close()
		q.Close()
		synctest.Wait()
		want(t, "left", fmt.Sprint(drain(t, q)), "[2]")
	})
}

func TestEveryAcceptedItemIsTakenOrDroppedWhenCloseRaces(t *testing.T) {
	for round := range 200 {
		var accepted, dropped atomic.Int64
		q := bulkhead.NewQueue(2, bulkhead.Overflow(round%4), func(int) { dropped.Add(1) })
		var wg sync.WaitGroup
		for producer := range 4 {
			wg.Go(func() {
				for i := range 25 {
					if producer == 0 && i == round%25 {
						q.Close()
					}
					if q.Put(t.Context(), i) == nil {
						accepted.Add(1)
					}
				}
			})
		}
		taken := len(drain(t, q))
		wg.Wait()
		want(t, "taken and dropped", int64(taken)+dropped.Load(), accepted.Load())
	}
}
