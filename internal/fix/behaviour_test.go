package fix_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// A trial runs one program of testdata/fixes, before and after its fix.
type trial struct {
	*testing.T
	program       string
	before, after binary
}

// trials lists what must get better, and for which programs.
var trials = []struct {
	check    func(trial)
	programs string
}{
	{hangEnds, "timeouts.Literal timeouts.Declared timeouts.Shortcut timeouts.Download timeouts.OwnTransport timeouts.Resty timeouts.Retryable timeouts.GRPC"},
	{longBodyArrives, "timeouts.Download timeouts.OwnTransport"},
	{clientsSpreadOut, "waits.Sleep waits.Helper waits.NoWait waits.Avast waits.Constant waits.Unrandomised waits.Zero waits.Retryable " +
		"waits.Sethvargo waits.Roko waits.Eapache waits.Failsafe waits.FailsafeNoWait"},
	{chargeHappensOnce, "resends.FreshKey resends.Loop resends.Branches resends.KeptLate resends.Endless resends.SharedLoop " +
		"resends.Backoff resends.Avast resends.Roko resends.SharedRetryable resends.SharedResty"},
	{unsentIsRetried, "resends.Loop resends.Branches resends.KeptLate resends.Endless resends.SharedLoop " +
		"resends.Backoff resends.Avast resends.Roko resends.SharedRetryable resends.SharedResty"},
	{twelveBecome(4), "layers.OverClient layers.OverLibrary"},
	{twelveBecome(3), "layers.OverLoop layers.LoopOverLoop"},
	{healthyHostIsReached, "breakers.Variable breakers.Field breakers.Clients breakers.Hystrix"},
	{cancelEndsWork, "further.DroppedContext further.DeafWait"},
	{bodyIsWhole, "further.Reader further.Request further.File"},
	{waitIsCapped, "further.Doubling further.Shifting"},
	{crowdIsLimited, "further.Group further.Goroutines"},
}

// needRuntime lists the programs whose fix has no form in the standard library.
var needRuntime = []string{"layers.OverLoop", "layers.LoopOverLoop"}

func TestBehaviour(t *testing.T) {
	before := build(t, copyPrograms(t))
	for _, form := range []string{"standard", "runtime"} {
		t.Run(form, func(t *testing.T) {
			after := build(t, fixPrograms(t, form))
			// The trials mostly wait, so they run at once whatever the number of processors.
			var running sync.WaitGroup
			for _, kind := range trials {
				for program := range strings.FieldsSeq(kind.programs) {
					if form == "runtime" || !slices.Contains(needRuntime, program) {
						running.Go(func() {
							t.Run(program, func(t *testing.T) {
								kind.check(trial{t, program, before, after})
								healthyIsUnchanged(trial{t, program, before, after})
							})
						})
					}
				}
				running.Wait()
			}
		})
	}
}

// both runs the program before and after its fix, each against a server with a fault.
func (t trial) both(f fault) (before, after outcome) {
	return t.before.run(t.T, t.program, f), t.after.run(t.T, t.program, f)
}

func healthyIsUnchanged(t trial) {
	before, after := t.both(healthy)
	if !before.ok || !after.ok || before.waited != after.waited || !slices.Equal(before.summary(), after.summary()) {
		t.Errorf("with a healthy server:\nbefore: %+v\nafter:  %+v", before, after)
	}
}

func hangEnds(t trial) {
	stuck := t.before.start(t.T, t.program, silent)
	<-stuck.server.reached
	if after := t.after.run(t.T, t.program, silent); after.ok {
		t.Error("the fixed call succeeded with no reply")
	}
	select {
	case <-stuck.ended:
		t.Error("the call ended even without the fix")
	default:
	}
}

func longBodyArrives(t trial) {
	if !t.after.run(t.T, t.program, slowBody).ok {
		t.Error("the fix cut the body off")
	}
}

func clientsSpreadOut(t trial) {
	const clients = 6
	befores, afters := map[time.Duration]bool{}, map[time.Duration]bool{}
	for range clients {
		before, after := t.both(failing)
		befores[before.waited], afters[after.waited] = true, true
		if len(before.requests) != len(after.requests) || after.waited < before.waited/2 {
			t.Errorf("%d attempts in %v became %d in %v", len(before.requests), before.waited, len(after.requests), after.waited)
		}
	}
	if len(befores) != 1 || len(afters) < clients/2 {
		t.Errorf("%d clients waited for %v before, and %v after", clients, befores, afters)
	}
}

func chargeHappensOnce(t trial) {
	for _, f := range []fault{failing, hangsUp} {
		if f == failing && t.program == "resends.SharedResty" { // resty retries no status
			continue
		}
		before, after := t.both(f)
		if before.charges() < 2 || after.charges() != 1 || after.ok {
			t.Errorf("%s: %d charges became %d; success is %t", f, before.charges(), after.charges(), after.ok)
		}
		if before.count("GET") != after.count("GET") {
			t.Errorf("%s: %d attempts at the GET became %d", f, before.count("GET"), after.count("GET"))
		}
	}
}

func unsentIsRetried(t trial) {
	if after := t.after.run(t.T, t.program, refuses); after.ok || after.waited == 0 {
		t.Errorf("a refused connection was not retried: %+v", after)
	}
}

func twelveBecome(want int) func(trial) {
	return func(t trial) {
		if before, after := t.both(failing); len(before.requests) != 12 || len(after.requests) != want || after.ok {
			t.Errorf("%d requests became %d, want 12 and %d; success is %t", len(before.requests), len(after.requests), want, after.ok)
		}
	}
}

func healthyHostIsReached(t trial) {
	before, after := t.both(failing)
	if before.ok || !after.ok {
		t.Errorf("the healthy host was reached: %t before, %t after", before.ok, after.ok)
	}
	if all := t.after.run(t.T, t.program, healthy); len(after.requests) >= len(all.requests) {
		t.Errorf("the failing host got all %d requests: its breaker never opened", len(after.requests))
	}
}

func cancelEndsWork(t trial) {
	before, after := t.both(failing) // the program cancels its context when there is a fault
	if len(before.requests) == 0 && before.waited == 0 || len(after.requests) > 0 || after.waited > 0 || after.ok {
		t.Errorf("after cancellation:\nbefore: %+v\nafter:  %+v", before, after)
	}
}

func bodyIsWhole(t trial) {
	if before, after := t.both(failing); before.count("parcel") != 1 || after.count("parcel") != 4 {
		t.Errorf("the body arrived %d times before and %d after, want 1 and 4", before.count("parcel"), after.count("parcel"))
	}
}

func waitIsCapped(t trial) {
	if before, after := t.both(failing); before.waited < 24*time.Hour || after.waited > time.Hour || len(before.requests) != len(after.requests) {
		t.Errorf("%d attempts in %v became %d in %v", len(before.requests), before.waited, len(after.requests), after.waited)
	}
}

func crowdIsLimited(t trial) {
	// The server answers nobody until so many are in flight.
	before, after := t.before.run(t.T, t.program, holdsAll), t.after.run(t.T, t.program, holdsSixteen)
	if before.peak != items || after.peak != 16 || len(after.requests) != items {
		t.Errorf("%d requests at once became %d, of %d", before.peak, after.peak, len(after.requests))
	}
}
