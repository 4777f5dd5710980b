package tasks

import (
	"sync"
)

type Group struct {
	wg    sync.WaitGroup
	slots chan struct{}
}

// Limited returns a group that runs at most n tasks at once. The zero Group has no limit.
func Limited(n int) *Group { return &Group{slots: make(chan struct{}, n)} }

func (g *Group) Spawn(f func()) {
	if g.slots != nil {
		g.slots <- struct{}{}
	}
	g.wg.Add(1)
	go func() {
		defer g.wg.Done()
		f()
		if g.slots != nil {
			<-g.slots
		}
	}()
}

func (g *Group) Wait() { g.wg.Wait() }
