// Package limits starts goroutines that make remote calls.
package limits

import (
	"log"
	"slices"
	"sync"

	"example.com/engine/remote"
)

func evict(key string) { log.Print(remote.Get("https://cache.example/evict/" + key)) }

func Each(keys []string) {
	var wg sync.WaitGroup
	for _, key := range keys {
		wg.Go(func() { evict(key) }) // want unboundedfanout
	}
	wg.Wait()
}

func LimitIsTheInput(keys []string) {
	slots := make(chan struct{}, len(keys))
	for _, key := range keys {
		slots <- struct{}{}
		go func() { // want unboundedfanout
			defer func() { <-slots }()
			evict(key)
		}()
	}
}

func Queue(keys <-chan string) {
	for key := range keys {
		go evict(key) // want unboundedfanout?
	}
}

type Cluster struct{ nodes []string }

func NewCluster(nodes []string) *Cluster { return &Cluster{nodes} }

func (c *Cluster) Ping() {
	for _, node := range c.nodes {
		go remote.Get(node + "/ping") // want unboundedfanout?
	}
}

func Semaphore(keys []string) {
	slots := make(chan struct{}, 8)
	for _, key := range keys {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			evict(key)
		}()
	}
}

func Pool(keys []string, workers int) {
	work := make(chan string)
	defer close(work)
	for range workers {
		go func() {
			for key := range work {
				evict(key)
			}
		}()
	}
	for _, key := range keys {
		work <- key
	}
}

func Chunks(keys []string) {
	for chunk := range slices.Chunk(keys, 10) {
		var wg sync.WaitGroup
		for _, key := range chunk {
			wg.Go(func() { evict(key) })
		}
		wg.Wait()
	}
}

func Few() {
	for _, key := range []string{"home", "menu", "footer"} {
		go evict(key)
	}
}
