package telemetry

import (
	"strings"

	"example.com/engine/remote"
)

type Route struct{ addrMetrics string }

func (r *Route) Flush(batch string) {
	for n := range 3 { // want nonidempotentretry?
		if remote.Check(remote.Client.Post(r.addrMetrics, "", strings.NewReader(batch))) == nil {
			return
		}
		remote.Pause(n)
	}
}
