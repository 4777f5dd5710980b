// Package gates has channels on the way to a call. Only some of them hold goroutines back.
package gates

import (
	"sync"

	"example.com/engine/remote"
)

func ReportsErrors(urls []string, check func(string) error, errs chan error) {
	for _, url := range urls {
		go func() { // want unboundedfanout
			if err := check(url); err != nil {
				errs <- err
				return
			}
			_ = remote.Get(url)
		}()
	}
}

func resolve(url string) string {
	found := make(chan string, 1)
	found <- url
	return <-found
}

func PrivateChannel(urls []string) {
	for _, url := range urls {
		go func() { _ = remote.Get(resolve(url)) }() // want unboundedfanout
	}
}

type pool chan struct{}

func (p pool) take() { p <- struct{}{} }

func InAGoroutine(urls []string) {
	go func() {
		p := make(pool, 4)
		for _, url := range urls {
			p.take()
			go func() {
				_ = remote.Get(resolve(url))
				<-p
			}()
		}
	}()
}

type Cluster struct{ Nodes []string }

func (c *Cluster) Ask(wg *sync.WaitGroup) {
	go func() {
		for _, node := range c.Nodes {
			wg.Go(func() { _ = remote.Get(node) }) // want unboundedfanout?
		}
	}()
}
