package guard

import (
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/sony/gobreaker/v2"
)

func build() *gobreaker.CircuitBreaker[[]byte] {
	return gobreaker.NewCircuitBreaker[[]byte](gobreaker.Settings{Name: "outbound", Timeout: 30 * time.Second})
}

// Lazy returns a function that yields a breaker, built on first use.
func Lazy() func() *gobreaker.CircuitBreaker[[]byte] { return sync.OnceValue(build) }

func Body(resp *http.Response, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return nil, errors.New(resp.Status)
	}
	return io.ReadAll(resp.Body)
}
