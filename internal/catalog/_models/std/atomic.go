//reslint:package sync/atomic go.uber.org/atomic

package atomic

import "reslint/model"

func AddInt32(p *int32, n int32) int32     { *p += n; return *p }
func AddInt64(p *int64, n int64) int64     { *p += n; return *p }
func AddUint32(p *uint32, n uint32) uint32 { *p += n; return *p }
func AddUint64(p *uint64, n uint64) uint64 { *p += n; return *p }

type Pointer[T any] struct{ v *T }

func (p *Pointer[T]) Store(v *T) { p.v = v }

func (p *Pointer[T]) Load() *T {
	if p.v == nil {
		return model.Unknown[*T]()
	}
	return p.v
}

type Value struct{ v any }

func (p *Value) Store(v any) { p.v = v }

func (p *Value) Load() any {
	if p.v == nil {
		return model.Unknown[any]()
	}
	return p.v
}

// ANY covers the counters and flags, whose values are left unknown.
func ANY(model.Op) (any, error) { return nil, nil }
