package cross

import (
	"example.com/shop/cross/again"
	"example.com/shop/cross/stock"
)

func Refresh() error {
	return again.Do(stock.Count) // want `^blindretry: .* is retried even when`
}
