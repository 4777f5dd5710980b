package cross

import (
	"errors"

	"example.com/shop/circuit"
	"example.com/shop/cross/remote"
)

var outbound = &circuit.Breaker{} // want `^sharedbreaker: one breaker guards both`

func Page() error {
	return errors.Join(remote.API{Guard: outbound}.Cards(), remote.API{Guard: outbound}.Banners())
}
