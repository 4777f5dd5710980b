// Package checkout sells one item.
package checkout

import (
	"context"
	"fmt"

	"example.com/shop/internal/retry"
	"example.com/shop/payments"
	"example.com/shop/rates"
	"example.com/shop/stock"
)

// Service holds the dependencies of a sale.
type Service struct {
	Stock    *stock.Client
	Payments *payments.Client
	Rates    *rates.Table
}

// Buy charges for an item, if it is in stock.
func (s *Service) Buy(ctx context.Context, sku, currency string) (payments.Receipt, error) {
	var item stock.Item
	err := retry.Do(ctx, 3, func() (err error) {
		item, err = s.Stock.Item(ctx, sku)
		return err
	})
	if err != nil {
		return payments.Receipt{}, fmt.Errorf("look up %s: %w", sku, err)
	}
	if item.Left == 0 {
		return payments.Receipt{}, fmt.Errorf("%s is sold out", sku)
	}
	cents, err := s.Rates.Convert(item.Cents, currency)
	if err != nil {
		return payments.Receipt{}, err
	}
	return s.Payments.Charge(ctx, cents, currency)
}
