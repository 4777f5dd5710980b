// Package rates keeps a table of exchange rates.
package rates

import (
	"context"
	"fmt"
	"log"
	"math"
	"net/http"
	"sync"
	"time"

	"example.com/shop/internal/api"
)

// Table converts prices from euros.
type Table struct {
	base string
	http *http.Client

	mu      sync.Mutex
	perEuro map[string]float64
}

// New returns an empty table.
func New(base string) *Table {
	transport := &http.Transport{TLSHandshakeTimeout: 5 * time.Second}
	return &Table{base: base, http: &http.Client{Transport: transport}}
}

// KeepFresh loads the rates each minute, until ctx ends.
func (t *Table) KeepFresh(ctx context.Context) {
	for {
		var latest map[string]float64
		if err := api.Get(ctx, t.http, t.base+"/latest", &latest); err != nil {
			log.Printf("keeping the old rates: %v", err)
		} else {
			t.mu.Lock()
			t.perEuro = latest
			t.mu.Unlock()
		}
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return
		}
	}
}

// Convert returns a price in another currency.
func (t *Table) Convert(cents int, currency string) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	rate, ok := t.perEuro[currency]
	if !ok {
		return 0, fmt.Errorf("no rate for %q", currency)
	}
	return int(math.Round(float64(cents) * rate)), nil
}
