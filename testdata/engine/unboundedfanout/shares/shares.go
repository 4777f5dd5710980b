// Package shares gives each goroutine a list to work through, so there may be few of them.
package shares

import "example.com/engine/remote"

func Fetch(shares [][]string) {
	for _, share := range shares {
		go func() { // want unboundedfanout?
			for _, url := range share {
				_ = remote.Get(url)
			}
		}()
	}
}

func Import(rows [][]string) {
	for _, row := range rows {
		go func() { _ = remote.Get(row[0]) }() // want unboundedfanout
	}
}
