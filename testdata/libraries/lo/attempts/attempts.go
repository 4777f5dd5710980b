package attempts

import (
	"net/http"
	"time"

	"github.com/samber/lo"
)

type store struct{ Client *http.Client }

func Fetch() {
	stores := []*store{{&http.Client{}}} // want notimeout
	lo.ForEach(stores, func(s *store, _ int) {
		_, _, _ = lo.AttemptWithDelay(3, time.Second, func(int, time.Duration) error { // want nojitter
			_, err := s.Client.Get("http://stock.internal")
			return err
		})
	})
}
