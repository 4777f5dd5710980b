package semsized

import (
	"example.com/engine/idioms/web"
)

func Run(ids []string) {
	sem := make(chan struct{}, len(ids))
	for _, id := range ids {
		sem <- struct{}{}
		go func() { defer func() { <-sem }(); web.Get("https://a.example/" + id) }() // want unboundedfanout
	}
}
