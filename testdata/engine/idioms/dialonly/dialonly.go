package dialonly

import (
	"errors"
	"net"

	"example.com/engine/idioms/web"
)

func Run() (err error) {
	for range 3 {
		_, err = web.Client.Post("https://a.example/orders", "", nil)
		var op *net.OpError
		if !errors.As(err, &op) || op.Op != "dial" {
			return
		}
		web.Nap()
	}
	return
}
