// Each command gets its client from a hook, which is not run for all of them.
package main

import (
	"flag"
	"net/http"

	"example.com/engine/remote"
)

type doer interface{ get(url string) error }

type api struct{ http *http.Client }

func (a *api) get(url string) error { return remote.Check(a.http.Get(url)) }

type target struct{ client doer }

func (t *target) Client() doer { return t.client }

func prepare() *target {
	t := &target{}
	flag.Func("connect", "", func(string) error {
		t.client = &api{&http.Client{}} // want notimeout `list`
		return nil
	})
	return t
}

func main() {
	prepare()
	t := prepare()
	flag.Func("list", "", func(string) error { return t.Client().get("http://shop.test/list") })
}
