package cross

import (
	"example.com/shop/cross/again"
	"example.com/shop/cross/stock"
)

func Refresh() error {
	return again.Do(stock.Count) // want `^layeredretry: .* 4 x 3 = 12 requests`
}
