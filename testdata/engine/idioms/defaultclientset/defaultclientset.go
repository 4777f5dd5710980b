package defaultclientset

import (
	"net/http"
	"sync"
	"time"
)

var once sync.Once
var c *http.Client

func cl() *http.Client {
	once.Do(func() { c = &http.Client{}; c.Timeout = time.Second })
	return c
}

func Run() {
	cl().Get("https://a.example")
}
