package exhaustedmarker

import (
	"errors"
	"fmt"

	"example.com/engine/idioms/web"
)

var errDone = errors.New("exhausted")

func inner() (err error) {
	for range 3 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		web.Nap()
	}
	return fmt.Errorf("%w: %w", errDone, err)
}

func Run() (err error) {
	for range 3 {
		if err = inner(); !web.Transient(err) || errors.Is(err, errDone) {
			return
		}
		web.Nap()
	}
	return
}
