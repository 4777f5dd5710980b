package declared

import (
	"net/http"
)

type Client struct{ http *http.Client }

func New() (c Client) {
	c.http = &http.Client{} // want notimeout
	c.prepare()
	return c
}

func (c *Client) prepare() {}

func (c *Client) List() { _, _ = c.http.Get("http://stock.internal") }
