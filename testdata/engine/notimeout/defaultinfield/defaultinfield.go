package defaultinfield

import (
	"net/http"
)

type Client struct{ http *http.Client }

func New() *Client { return &Client{http: http.DefaultClient} }

func Run() {
	c := New()
	c.items()
	c.prices()
}

func (c *Client) items() { _, _ = c.http.Get("http://stock.internal/items") } // want notimeout

func (c *Client) prices() { _, _ = c.http.Get("http://stock.internal/prices") }
