// Noctx runs that analyzer by itself, as a peer to measure against. Its own
// command works only under go vet.
package main

import (
	"github.com/sonatard/noctx"
	"golang.org/x/tools/go/analysis/singlechecker"
)

func main() { singlechecker.Main(noctx.Analyzer) }
