package twoschemes

import (
	"example.com/engine/idioms/web"
)

func Run(h string) (err error) {
	for _, s := range []string{"https", "http"} {
		if err = web.Get(s + "://" + h); err == nil {
			return
		}
	}
	return
}
