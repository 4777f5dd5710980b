package exec

import (
	"sync"
)

type Executor interface {
	Submit(func())
	Drain()
}

type spawner struct{ wg sync.WaitGroup }

func Spawner() Executor { return &spawner{} }

func (s *spawner) Submit(f func()) { s.wg.Go(f) }
func (s *spawner) Drain()          { s.wg.Wait() }

type pool struct {
	wg    sync.WaitGroup
	tasks chan func()
}

func Pool(n int) Executor {
	p := &pool{tasks: make(chan func())}
	for range n {
		p.wg.Go(func() {
			for f := range p.tasks {
				f()
			}
		})
	}
	return p
}

func (p *pool) Submit(f func()) { p.tasks <- f }

func (p *pool) Drain() {
	close(p.tasks)
	p.wg.Wait()
}
