package redigo

import (
	"context"
	"time"

	"github.com/gomodule/redigo/redis"
)

var unbounded = &redis.Pool{Dial: func() (redis.Conn, error) {
	return redis.DialURL("redis://cache.internal") // want notimeout
}}

func Get(key string) (string, error) {
	conn := unbounded.Get()
	defer conn.Close()
	return redis.String(conn.Do("GET", key))
}

var bounded = &redis.Pool{MaxActive: 8, Wait: true, Dial: func() (redis.Conn, error) {
	return redis.Dial("tcp", "cache.internal:6379", redis.DialReadTimeout(time.Second), redis.DialDatabase(2))
}}

func Count(key string) (n int, err error) {
	conn := bounded.Get()
	defer conn.Close()
	for range 3 {
		if n, err = redis.Int(conn.Do("GET", key)); err == nil || err == redis.ErrNil {
			break
		}
		time.Sleep(time.Second) // want nojitter
	}
	return n, err
}

func Touch(ctx context.Context, key string) error {
	conn := bounded.Get()
	defer conn.Close()
	_, err := redis.DoContext(conn, ctx, "TOUCH", key)
	return err
}

func Forget(keys []string) {
	for _, key := range keys {
		go func() {
			conn := bounded.Get()
			defer conn.Close()
			_, _ = conn.Do("DEL", key)
		}()
	}
}

func Next() ([]string, error) {
	conn, err := redis.Dial("tcp", "queue.internal:6379")
	if err != nil {
		return nil, err
	}
	return redis.Strings(conn.Do("BLPOP", "jobs", 0))
}

func WithOptions(opts ...redis.DialOption) {
	conn, _ := redis.Dial("tcp", "cache.internal:6379", opts...)
	_, _ = conn.Do("PING")
}

func Given(conn redis.Conn, pool *redis.Pool) {
	_, _ = conn.Do("PING")
	_, _ = pool.Get().Do("PING")
}

func Report(show func(int)) {
	for {
		conn := bounded.Get()
		n, err := redis.Int(conn.Do("LLEN", "jobs"))
		if conn.Close(); err != nil {
			println(err.Error())
		}
		show(n)
		time.Sleep(time.Second)
	}
}
