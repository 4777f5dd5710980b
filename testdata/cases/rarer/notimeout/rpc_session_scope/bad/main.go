package main

import (
	"fmt"
	"log"
	"net"
	"net/rpc"
	"os"
	"time"
)

type session struct {
	conn   net.Conn
	client *rpc.Client
}

func open(addr string) (*session, error) {
	conn, err := net.DialTimeout("tcp", addr, 3*time.Second)
	if err != nil {
		return nil, err
	}
	return &session{conn: conn, client: rpc.NewClient(conn)}, nil
}

func withSession(addr string, fn func(*session) error) error {
	s, err := open(addr)
	if err != nil {
		return err
	}
	defer s.client.Close()
	return fn(s)
}

func invoke[R any](addr, method string, args any) (R, error) {
	var reply R
	err := withSession(addr, func(s *session) error {
		return s.client.Call(method, args, &reply)
	})
	return reply, err
}

type Usage struct{ Used, Limit int64 }

func main() {
	u, err := invoke[Usage]("quota.example:7000", "Quota.Usage", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d of %d\n", u.Used, u.Limit)
}
