package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"
)

type lookup struct {
	ctx   context.Context
	zip   string
	reply chan error
}

type geocoder struct {
	inbox chan lookup
	hc    *http.Client
}

func (g *geocoder) loop() {
	for m := range g.inbox {
		m.reply <- g.serve(m)
	}
}

func (g *geocoder) serve(m lookup) error {
	req, err := http.NewRequestWithContext(m.ctx, http.MethodGet, "https://geo.example/zip/"+m.zip, nil)
	if err != nil {
		return err
	}
	resp, err := g.hc.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("zip %s: %s", m.zip, resp.Status)
	}
	return nil
}

func (g *geocoder) Check(ctx context.Context, zip string) error {
	ctx, cancel := context.WithDeadline(ctx, time.Now().Add(4*time.Second))
	defer cancel()
	m := lookup{ctx: ctx, zip: zip, reply: make(chan error, 1)}
	g.inbox <- m
	return <-m.reply
}

func main() {
	g := &geocoder{inbox: make(chan lookup), hc: new(http.Client)}
	go g.loop()
	for _, zip := range os.Args[1:] {
		fmt.Println(zip, g.Check(context.Background(), zip))
	}
}
