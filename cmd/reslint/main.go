// Reslint finds resilience faults in Go programs: remote calls with no
// timeout, retries with no jitter, retried POSTs, stacked retries, shared
// circuit breakers and more.
//
// Usage:
//
//	reslint [flags] [packages | files]
//	reslint explain [rule]
//	go vet -vettool="$(which reslint)" [packages]
//
// It exits with 0 if the code is clean, 1 if it has findings, and 2 if some of
// it could not be analysed. Run reslint -help for the flags.
package main

import (
	"os"
	"runtime"

	"github.com/reslint/reslint/internal/cli"
	"github.com/reslint/reslint/internal/engine/vettool"
)

func main() {
	runtime.MemProfileRate = 0 // its stack traces are dear in the deep stacks of the evaluator
	if vettool.Called(os.Args[1:]) {
		os.Exit(vettool.Main(os.Args[1:]))
	}
	os.Exit(cli.Main(os.Args[1:]))
}
