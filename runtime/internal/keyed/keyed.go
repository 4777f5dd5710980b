// Package keyed is a bounded map whose values are made on first use.
package keyed

import (
	"container/list"
	"sync"
)

// Map holds one value per key. It is safe for concurrent use.
type Map[V any] struct {
	size   int
	create func(key string) V
	worth  func(V) int

	mu     sync.Mutex
	byKey  map[string]*list.Element
	recent list.List // of entry[V], most recently used first
}

type entry[V any] struct {
	key   string
	value V
}

// New returns a map of at most size values. When it is full, it evicts the
// least recently used of the values with the lowest worth, which is 0 or more.
// create and worth run under the map's lock.
func New[V any](size int, create func(key string) V, worth func(V) int) *Map[V] {
	return &Map[V]{size: max(size, 1), create: create, worth: worth, byKey: map[string]*list.Element{}}
}

// Get returns the value of key.
func (m *Map[V]) Get(key string) V {
	m.mu.Lock()
	defer m.mu.Unlock()
	if el, ok := m.byKey[key]; ok {
		m.recent.MoveToFront(el)
		return el.Value.(entry[V]).value
	}
	if len(m.byKey) >= m.size {
		m.evict()
	}
	value := m.create(key)
	m.byKey[key] = m.recent.PushFront(entry[V]{key, value})
	return value
}

// Each calls visit under the map's lock, for the most recently used value first.
func (m *Map[V]) Each(visit func(V)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for el := m.recent.Front(); el != nil; el = el.Next() {
		visit(el.Value.(entry[V]).value)
	}
}

func (m *Map[V]) evict() {
	victim := m.recent.Back()
	lowest := m.worth(victim.Value.(entry[V]).value)
	for el := victim.Prev(); el != nil && lowest > 0; el = el.Prev() {
		if w := m.worth(el.Value.(entry[V]).value); w < lowest {
			victim, lowest = el, w
		}
	}
	delete(m.byKey, m.recent.Remove(victim).(entry[V]).key)
}
