package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestRealClock(*testing.T) {
	fmt.Printf("\nresult: %t 0\n", run(os.Getenv("PROGRAM")) == nil)
}

// On the fake clock only waits take time, and they take none of ours.
func TestFakeClock(t *testing.T) {
	synctest.Test(t, func(*testing.T) {
		time.Sleep(rand.N(time.Hour)) // some libraries take their seed from the clock
		start := time.Now()
		err := run(os.Getenv("PROGRAM"))
		fmt.Printf("\nresult: %t %d\n", err == nil, time.Since(start))
	})
}
