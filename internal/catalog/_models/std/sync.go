//reslint:package sync

package sync

import "reslint/model"

type Once struct{}

// Do runs f each time, so that every path sees what it sets.
func (*Once) Do(f func()) { f() }

func OnceFunc(f func()) func() { return func() { f() } }

func OnceValue[T any](f func() T) func() T {
	var kept *T
	return func() T {
		if !model.Holds(kept) {
			v := f()
			kept = &v
		}
		return *kept
	}
}

func OnceValues[T, U any](f func() (T, U)) func() (T, U) {
	type pair struct {
		t T
		u U
	}
	both := OnceValue(func() (p pair) {
		p.t, p.u = f()
		return p
	})
	return func() (T, U) {
		p := both()
		return p.t, p.u
	}
}

type Pool struct{ New func() any }

func (p *Pool) Get() any {
	if p.New == nil {
		return model.Unknown[any]()
	}
	return p.New()
}

type WaitGroup struct{}

func (*WaitGroup) Go(f func()) { go f() }

type Cond struct{}

func (*Cond) Wait() { model.Gate(model.Unknown[int]()) }

type Map struct{ m map[any]any }

func (m *Map) Load(key any) (any, bool) {
	if m.m == nil {
		return nil, false
	}
	v, ok := m.m[key]
	return v, ok
}

func (m *Map) Store(key, v any) {
	if m.m == nil {
		m.m = map[any]any{}
	}
	m.m[key] = v
}

func (m *Map) LoadOrStore(key, v any) (any, bool) {
	if m.m != nil {
		if old, ok := m.m[key]; ok {
			return old, true
		}
	}
	m.Store(key, v)
	return v, false
}

func (m *Map) Range(f func(key, v any) bool) {
	for key, v := range m.m {
		f(key, v)
	}
	if m.m == nil {
		f(model.Unknown[any](), model.Unknown[any]())
	}
}
