// Package sources gets its jitter by each route.
package sources

import (
	crand "crypto/rand"
	"log"
	"math/big"
	"math/rand/v2"
	"time"

	"example.com/engine/remote"
)

func retry(url string, wait func(n int) time.Duration) (err error) {
	for n := range 4 {
		if err = remote.Get(url); err == nil {
			break
		}
		time.Sleep(wait(n))
	}
	return err
}

func Factor() error {
	return retry("https://a.example/", func(n int) time.Duration {
		return time.Duration(float64(time.Second<<n) * (0.5 + rand.Float64()))
	})
}

func Crypto() error {
	return retry("https://b.example/", func(int) time.Duration {
		ms, err := crand.Int(crand.Reader, big.NewInt(1000))
		if err != nil {
			return time.Second
		}
		return time.Duration(ms.Int64()) * time.Millisecond
	})
}

func CryptoBytes() error {
	return retry("https://c.example/", func(int) time.Duration {
		var noise [1]byte
		crand.Read(noise[:])
		return time.Second + time.Duration(noise[0])*time.Millisecond
	})
}

func Clock() error {
	return retry("https://d.example/", func(int) time.Duration {
		return time.Second + time.Duration(time.Now().UnixNano()%int64(time.Second))
	})
}

type decorrelated struct {
	source *rand.Rand
	last   time.Duration
}

func (d *decorrelated) next(int) time.Duration {
	d.last = min(time.Minute, time.Second+time.Duration(d.source.Int64N(int64(3*d.last))))
	return d.last
}

func Stateful() error {
	policy := &decorrelated{rand.New(rand.NewPCG(rand.Uint64(), 0)), time.Second}
	return retry("https://e.example/", policy.next)
}

func OutOfSight(wait func(int) time.Duration) error { return retry("https://f.example/", wait) }

func Unused() (err error) {
	for range 3 {
		if err = remote.Get("https://g.example/"); err == nil {
			break
		}
		wait := time.Second
		log.Printf("next try in %v", wait+rand.N(wait))
		time.Sleep(wait) // want nojitter
	}
	return err
}
