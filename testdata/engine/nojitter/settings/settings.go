// Command settings has a wait and a count that can be set, but are alike in every process.
package main

import (
	"flag"
	"os"
	"time"

	"example.com/engine/remote"
)

func main() {
	tries := flag.Int("tries", 8, "attempts")
	pause := flag.Duration("pause", 3*time.Second, "wait between them")
	flag.Parse()
	for range *tries {
		if remote.Get(os.Getenv("REGISTRY")+"/v2/") == nil {
			return
		}
		time.Sleep(*pause) // want nojitter `8 attempts`
	}
	os.Exit(1)
}
