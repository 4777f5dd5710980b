package cross

import (
	"context"
	"time"

	"example.com/shop/cross/stock"
)

func Refresh() error {
	ctx, cancel := context.WithTimeout(context.Background(), 4*time.Second) // want `^timebudget: one attempt may take 5s but this deadline is 4s`
	defer cancel()
	return stock.Persist(ctx)
}
