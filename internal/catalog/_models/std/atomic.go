//reslint:package sync/atomic go.uber.org/atomic

package atomic

import "reslint/model"

func AddInt32(p *int32, n int32) int32     { *p += n; return *p }
func AddInt64(p *int64, n int64) int64     { *p += n; return *p }
func AddUint32(p *uint32, n uint32) uint32 { *p += n; return *p }
func AddUint64(p *uint64, n uint64) uint64 { *p += n; return *p }

func StoreInt32(p *int32, n int32)    { *p = n }
func StoreInt64(p *int64, n int64)    { *p = n }
func StoreUint32(p *uint32, n uint32) { *p = n }
func StoreUint64(p *uint64, n uint64) { *p = n }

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

type (
	Int32  struct{ n int64 }
	Int64  struct{ n int64 }
	Uint32 struct{ n int64 }
	Uint64 struct{ n int64 }
)

func (c *Int32) Add(n int64) int64  { return AddInt64(&c.n, n) }
func (c *Int64) Add(n int64) int64  { return AddInt64(&c.n, n) }
func (c *Uint32) Add(n int64) int64 { return AddInt64(&c.n, n) }
func (c *Uint64) Add(n int64) int64 { return AddInt64(&c.n, n) }

func (c *Int32) Store(n int64)  { c.n = n }
func (c *Int64) Store(n int64)  { c.n = n }
func (c *Uint32) Store(n int64) { c.n = n }
func (c *Uint64) Store(n int64) { c.n = n }

// Another goroutine may have changed the number, so what is loaded is only its default.
func load(n int64) int64 {
	model.Watch()
	return model.Setting("", n)
}

func LoadInt32(p *int64) int64  { return load(*p) }
func LoadInt64(p *int64) int64  { return load(*p) }
func LoadUint32(p *int64) int64 { return load(*p) }
func LoadUint64(p *int64) int64 { return load(*p) }

func (c *Int32) Load() int64  { return load(c.n) }
func (c *Int64) Load() int64  { return load(c.n) }
func (c *Uint32) Load() int64 { return load(c.n) }
func (c *Uint64) Load() int64 { return load(c.n) }

// Bool is set by other goroutines. Unlike a result of ANY, it says nothing of a reply.
type Bool struct{ v bool }

func (*Bool) Load() bool     { return model.Unknown[bool]() }
func (b *Bool) Store(v bool) { b.v = v }

// CompareAndSwap lets a replay do once what the code does once.
func (b *Bool) CompareAndSwap(old, v bool) bool {
	if model.Replaying() && model.Sure(b.v) && b.v && !old {
		return false
	}
	b.v = v
	return model.Unknown[bool]()
}

// ANY covers the other operations, whose values are left unknown.
func ANY(model.Op) (any, error) { return nil, nil }
