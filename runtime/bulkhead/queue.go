package bulkhead

import (
	"context"
	"sync"

	"github.com/reslint/reslint/runtime/internal/fault"
)

// ErrClosed is returned by a closed [Queue].
var ErrClosed error = fault.Refusal("bulkhead: queue closed")

// Overflow says what [Queue.Put] does when the queue is full.
type Overflow int

const (
	Block      Overflow = iota // wait for room, in order of arrival
	Reject                     // return ErrFull
	DropOldest                 // drop the item that has waited longest
	DropNewest                 // drop the item being put
)

// A Queue is a bounded first-in, first-out queue. Make it with [NewQueue]. It is
// safe for concurrent use.
type Queue[T any] struct {
	items    chan T
	overflow Overflow
	onDrop   func(T)

	closing chan struct{}
	once    sync.Once
	putting sync.RWMutex // read-locked by senders, so items is never closed under one
}

// NewQueue returns a queue that holds size items, and at least one. onDrop, if
// not nil, gets each dropped item on the goroutine of the Put that dropped it.
func NewQueue[T any](size int, overflow Overflow, onDrop func(T)) *Queue[T] {
	return &Queue[T]{items: make(chan T, max(size, 1)), overflow: overflow, onDrop: onDrop, closing: make(chan struct{})}
}

// Put adds item. It fails with [ErrFull], [ErrClosed] or the context's error,
// and then the item is not in the queue. A drop is not an error.
func (q *Queue[T]) Put(ctx context.Context, item T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	dropped, err := q.put(ctx, item)
	if q.onDrop != nil {
		for _, d := range dropped {
			q.onDrop(d)
		}
	}
	return err
}

func (q *Queue[T]) put(ctx context.Context, item T) (dropped []T, err error) {
	q.putting.RLock()
	defer q.putting.RUnlock()
	select {
	case <-q.closing:
		return nil, ErrClosed
	default:
	}
	for {
		select {
		case q.items <- item:
			return dropped, nil
		default:
		}
		switch q.overflow {
		case Reject:
			return nil, ErrFull
		case DropNewest:
			return []T{item}, nil
		case DropOldest:
			// Another producer may take the room, so try again.
			select {
			case oldest := <-q.items:
				dropped = append(dropped, oldest)
			default:
			}
		default:
			select {
			case q.items <- item:
				return nil, nil
			case <-q.closing:
				return nil, ErrClosed
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
}

// Get waits for the oldest item. It fails with the context's error, or with
// [ErrClosed] once the queue is closed and empty.
func (q *Queue[T]) Get(ctx context.Context) (item T, err error) {
	if err := ctx.Err(); err != nil {
		return item, err
	}
	select {
	case item, ok := <-q.items:
		if !ok {
			return item, ErrClosed
		}
		return item, nil
	case <-ctx.Done():
		return item, ctx.Err()
	}
}

// Len returns the number of items in the queue.
func (q *Queue[T]) Len() int { return len(q.items) }

// Close refuses further items and wakes blocked producers. Items already in the
// queue can still be taken. Closing again does nothing.
func (q *Queue[T]) Close() {
	q.once.Do(func() {
		close(q.closing)
		q.putting.Lock()
		defer q.putting.Unlock()
		close(q.items)
	})
}
