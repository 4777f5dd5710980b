package cfgzero

import (
	"net/http"
	"time"
)

type Cfg struct {
	Base    string
	Timeout time.Duration
}

func New(c Cfg) *http.Client {
	return &http.Client{Timeout: c.Timeout} // want notimeout
}

func Run() {
	New(Cfg{Base: "x"}).Get("https://a.example")
}
