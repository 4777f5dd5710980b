package recursion

import (
	"example.com/engine/idioms/web"
)

func Run() error {
	err := web.Get("https://a.example")
	if web.Transient(err) {
		web.Nap()
		return Run() // want unboundedretry
	}
	return err
}
