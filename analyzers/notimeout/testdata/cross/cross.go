package cross

import (
	"context"

	"example.com/shop/cross/stock"
)

func Nightly() error {
	return stock.Count(context.Background()) // want `^notimeout: at cross/stock/stock.go:\d+, this client has no timeout`
}

// Check reaches a fault that is reported where it lies.
func Check() error { return stock.Ping() }
