// Command wiring reaches its dependencies through interfaces, decorators and a table of commands.
package main

import (
	"context"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"time"

	"example.com/engine/remote"
)

type Catalog interface {
	Title(ctx context.Context, id string) error
}

type base struct {
	client *http.Client
	url    string
}

func (b *base) get(ctx context.Context, path string) error {
	req, err := http.NewRequestWithContext(ctx, "GET", b.url+path, nil)
	if err != nil {
		return err
	}
	return remote.Check(b.client.Do(req))
}

type httpCatalog struct{ base }

func (c *httpCatalog) Title(ctx context.Context, id string) error { return c.get(ctx, "/titles/"+id) }

type hurried struct{ Catalog }

func (h hurried) Title(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return h.Catalog.Title(ctx, id)
}

type patient struct {
	Catalog
	attempts int
}

func (p patient) Title(ctx context.Context, id string) (err error) {
	for range p.attempts { // want layeredretry `2 x 3 = 6`
		if err = p.Catalog.Title(ctx, id); err == nil || remote.Sleep(ctx, rand.N(time.Second)) != nil {
			break
		}
	}
	return err
}

var commands = map[string]func(id string) error{
	"safe": func(id string) error {
		catalog := &httpCatalog{base{&http.Client{}, "https://safe.example"}}
		return patient{hurried{catalog}, 3}.Title(context.Background(), id)
	},
	"bare": func(id string) error {
		catalog := &httpCatalog{base{&http.Client{}, "https://bare.example"}} // want notimeout
		return patient{catalog, 3}.Title(context.Background(), id)
	},
	"twice": func(id string) error {
		catalog := &httpCatalog{base{remote.Client, "https://twice.example"}}
		return patient{patient{catalog, 3}, 2}.Title(context.Background(), id)
	},
}

func main() {
	if err := commands[os.Args[1]](os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
