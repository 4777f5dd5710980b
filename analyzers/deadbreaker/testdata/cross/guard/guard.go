package guard

import "example.com/shop/circuit"

func Do(op func() error) error {
	b := &circuit.Breaker{}
	return b.Do(op)
}
