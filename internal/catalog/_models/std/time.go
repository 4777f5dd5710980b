//reslint:package time

package time

import "reslint/model/prim"

type Duration int64

const (
	Nanosecond  Duration = 1
	Microsecond          = 1000 * Nanosecond
	Millisecond          = 1000 * Microsecond
	Second               = 1000 * Millisecond
	Minute               = 60 * Second
	Hour                 = 60 * Minute
)

func (d Duration) Nanoseconds() int64         { return int64(d) }
func (d Duration) Microseconds() int64        { return int64(d) / 1e3 }
func (d Duration) Milliseconds() int64        { return int64(d) / 1e6 }
func (d Duration) Seconds() float64           { return float64(d) / 1e9 }
func (d Duration) Minutes() float64           { return float64(d) / 60e9 }
func (d Duration) Round(Duration) Duration    { return d }
func (d Duration) Truncate(Duration) Duration { return d }

// Time is a count of nanoseconds, so that the clock of a replay can move.
type Time int64

func Now() Time
func Sleep(Duration)

func Since(t Time) Duration        { return Now().Sub(t) }
func Until(t Time) Duration        { return t.Sub(Now()) }
func (t Time) Add(d Duration) Time { return t + Time(d) }
func (t Time) Sub(u Time) Duration { return Duration(t - u) }
func (t Time) After(u Time) bool   { return t > u }
func (t Time) Before(u Time) bool  { return t < u }
func (t Time) IsZero() bool        { return t == 0 }
func (t Time) UTC() Time           { return t }
func (t Time) UnixNano() int64     { return int64(t) }
func (t Time) UnixMilli() int64    { return int64(t) / 1e6 }
func (t Time) Unix() int64         { return int64(t) / 1e9 }
func (t Time) Nanosecond() int     { return int(t) % 1e9 }

func After(d Duration) <-chan Time {
	c := make(chan Time)
	prim.Arm(c, int64(d))
	return c
}

func Tick(d Duration) <-chan Time { return After(d) }

type Timer struct{ C <-chan Time }

func NewTimer(d Duration) *Timer { return &Timer{After(d)} }
func (t *Timer) Stop() bool      { return true }

func (t *Timer) Reset(d Duration) bool {
	prim.Arm(t.C, int64(d))
	return true
}

func AfterFunc(d Duration, f func()) *Timer {
	go func() {
		Sleep(d)
		f()
	}()
	return NewTimer(d)
}

type Ticker struct{ C <-chan Time }

func NewTicker(d Duration) *Ticker { return &Ticker{After(d)} }
func (t *Ticker) Reset(d Duration) { prim.Arm(t.C, int64(d)) }
func (t *Ticker) Stop()            {}
