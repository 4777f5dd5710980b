// Command fixes runs one of the programs that fixes are tried on.
package main

import (
	"fmt"
	"os"

	"example.com/fixes/breakers"
	"example.com/fixes/further"
	"example.com/fixes/layers"
	"example.com/fixes/left"
	"example.com/fixes/resends"
	"example.com/fixes/timeouts"
	"example.com/fixes/waits"
)

func run(name string) error {
	switch name {
	case "timeouts.Literal":
		return timeouts.Literal()
	case "timeouts.Declared":
		return timeouts.Declared()
	case "timeouts.Shortcut":
		return timeouts.Shortcut()
	case "timeouts.Download":
		return timeouts.Download()
	case "timeouts.OwnTransport":
		return timeouts.OwnTransport()
	case "timeouts.Resty":
		return timeouts.Resty()
	case "timeouts.Retryable":
		return timeouts.Retryable()
	case "timeouts.GRPC":
		return timeouts.GRPC()
	case "waits.Sleep":
		return waits.Sleep()
	case "waits.Helper":
		return waits.Helper()
	case "waits.NoWait":
		return waits.NoWait()
	case "waits.Avast":
		return waits.Avast()
	case "waits.Constant":
		return waits.Constant()
	case "waits.Unrandomised":
		return waits.Unrandomised()
	case "waits.Zero":
		return waits.Zero()
	case "waits.Retryable":
		return waits.Retryable()
	case "waits.Sethvargo":
		return waits.Sethvargo()
	case "waits.Roko":
		return waits.Roko()
	case "waits.Eapache":
		return waits.Eapache()
	case "waits.Failsafe":
		return waits.Failsafe()
	case "waits.FailsafeNoWait":
		return waits.FailsafeNoWait()
	case "resends.FreshKey":
		return resends.FreshKey()
	case "resends.Loop":
		return resends.Loop()
	case "resends.Branches":
		return resends.Branches()
	case "resends.KeptLate":
		return resends.KeptLate()
	case "resends.Endless":
		return resends.Endless()
	case "resends.SharedLoop":
		return resends.SharedLoop()
	case "resends.Backoff":
		return resends.Backoff()
	case "resends.Avast":
		return resends.Avast()
	case "resends.Roko":
		return resends.Roko()
	case "resends.SharedRetryable":
		return resends.SharedRetryable()
	case "resends.SharedResty":
		return resends.SharedResty()
	case "layers.OverClient":
		return layers.OverClient()
	case "layers.OverLibrary":
		return layers.OverLibrary()
	case "layers.OverLoop":
		return layers.OverLoop()
	case "layers.LoopOverLoop":
		return layers.LoopOverLoop()
	case "breakers.Variable":
		return breakers.Variable()
	case "breakers.Field":
		return breakers.Field()
	case "breakers.Clients":
		return breakers.Clients()
	case "breakers.Hystrix":
		return breakers.Hystrix()
	case "further.DroppedContext":
		return further.DroppedContext()
	case "further.DeafWait":
		return further.DeafWait()
	case "further.Reader":
		return further.Reader()
	case "further.Request":
		return further.Request()
	case "further.File":
		return further.File()
	case "further.Doubling":
		return further.Doubling()
	case "further.Shifting":
		return further.Shifting()
	case "further.Group":
		return further.Group()
	case "further.Goroutines":
		return further.Goroutines()
	case "left.Wrapped":
		return left.Wrapped()
	case "left.Saved":
		return left.Saved()
	case "left.SharedPolicy":
		return left.SharedPolicy()
	case "left.Predicate":
		return left.Predicate()
	case "left.Collected":
		return left.Collected()
	}
	panic(name)
}

func main() { fmt.Println(run(os.Args[1])) }
