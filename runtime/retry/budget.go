package retry

import (
	"maps"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

const (
	retryCost     = 1_000_000 // credit is an integer, in millionths of a retry
	reservePeriod = 10 * time.Second
)

// A Budget holds retries to a share of the calls. It never refuses a first
// attempt. It is safe for concurrent use. The zero Budget allows no retries.
type Budget struct {
	credit  atomic.Int64
	perCall int64
	size    int64
	reserve int

	mu      sync.Mutex
	drawn   int // from the reserve, since renewed
	renewed time.Time
}

var unmetered = new(Budget)

// NewBudget returns a budget in which each call earns ratio of a retry, and up
// to size retries can be saved. On top of that, reserve retries are free in
// each period of 10 seconds, which serves new and quiet clients.
func NewBudget(ratio float64, reserve, size int) *Budget {
	b := &Budget{reserve: reserve, size: int64(min(max(size, 1), math.MaxInt32)) * retryCost}
	if ratio > 0 {
		b.perCall = int64(math.Round(min(ratio*retryCost, float64(b.size))))
	}
	return b
}

// DefaultBudget returns a new budget of ratio 0.1, reserve 10 and size 100.
func DefaultBudget() *Budget { return NewBudget(0.1, 10, 100) }

// earn only reads while the budget is full, as it is for a healthy dependency.
func (b *Budget) earn() {
	for {
		credit := b.credit.Load()
		if credit >= b.size || b.credit.CompareAndSwap(credit, min(credit+b.perCall, b.size)) {
			return
		}
	}
}

func (b *Budget) spend() bool {
	if b == unmetered {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	// Credit only grows outside the lock, so the check still holds at the Add.
	if b.credit.Load() >= retryCost {
		b.credit.Add(-retryCost)
		return true
	}
	if time.Since(b.renewed) >= reservePeriod {
		b.drawn, b.renewed = 0, time.Now()
	}
	if b.drawn >= b.reserve {
		return false
	}
	b.drawn++
	return true
}

// sites maps a function's code address to its budget. The program's text bounds
// its size. It is copied on write so that readers take no lock.
var sites atomic.Pointer[map[uintptr]*Budget]

func siteBudget(code uintptr) *Budget {
	for {
		old := sites.Load()
		if old != nil && (*old)[code] != nil {
			return (*old)[code]
		}
		grown := map[uintptr]*Budget{code: DefaultBudget()}
		if old != nil {
			maps.Copy(grown, *old)
		}
		sites.CompareAndSwap(old, &grown)
	}
}
