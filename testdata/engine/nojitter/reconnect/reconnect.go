package reconnect

import (
	"context"
	"log"
	"net"
	"time"

	"example.com/engine/remote"
)

func Reconnect(ctx context.Context) {
	for {
		if err := session(ctx, "feed:1"); err != nil {
			log.Print(err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(5 * time.Second): // want nojitter
		}
	}
}

var dialer = net.Dialer{Timeout: time.Second}

func session(ctx context.Context, address string) error {
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer conn.Close()
	return forward(ctx, conn)
}

var lines = make(chan []byte)

func forward(ctx context.Context, conn net.Conn) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case line := <-lines:
			if _, err := conn.Write(line); err != nil {
				return err
			}
		}
	}
}

// A check that dials and hangs up is a periodic job.
func Check(ctx context.Context) {
	for {
		if err := probe(ctx); err != nil {
			log.Print(err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(5 * time.Second):
		}
	}
}

func probe(ctx context.Context) error {
	conn, err := dialer.DialContext(ctx, "tcp", "feed:1")
	if err != nil {
		return err
	}
	return conn.Close()
}

func Refresh(ctx context.Context) {
	wait := time.Second
	ticker := time.NewTicker(time.Minute)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if remote.GetContext(ctx, "http://keys.internal") != nil {
				ticker.Reset(wait) // want nojitter
				wait = min(2*wait, 30*time.Second)
				continue
			}
			wait = time.Second
			ticker.Reset(time.Minute)
		}
	}
}
