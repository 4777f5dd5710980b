//reslint:package reslint/model

// Package model is what models are written against. A model declares only the
// types, fields and functions that matter, under their real names. A function
// that it leaves out, or declares without a body, is opaque, unless the model
// has a wildcard: a method or function ANY(op Op) (any, error). The error goes
// to the real call's error result, and the value, unless nil, to its first.
//
// A type with an ANY method also stands for the services in its fields, so one
// Client covers client.Issues.Create and the like. Methods are looked up on the
// type of the object as well, so one Result can stand for many real types.
package model

import (
	"context"
	"time"
)

// Op is a call that reached a wildcard.
type Op struct {
	Type, Name string // of the real method; Type is "" for a function
	Ctx        context.Context
	HasContext bool
	Fails      bool  // it returns an error
	Args       []any // without the receiver; not boxed, so use them in a Call or Encode only
	Last       any   // the last argument, such as the list of options; see As
}

// Call is one request to another process.
type Call struct {
	Ctx        context.Context
	Protocol   string // "http", "grpc", "sql", "dial", or the name of another
	Method     string
	Target     string
	Header     map[string][]string
	Body       any    // readers in it are used up; fields in it may be keys
	Key        string // an idempotency key that the library adds
	Client     any    // the object to name as the cause, where Limit names none
	Stream     bool   // it is meant to stay open
	Harmless   bool   // sending it twice does no harm
	MaybeLocal bool   // it may not be a remote call at all
	Unsure     bool   // something out of sight may bound it or retry it
}

// Send makes a remote call. It gives an HTTP status, or an error of the network.
func Send(Call) (status int, err error)

// Do is Send for a client that turns each failing status into an error.
func Do(Call) error

// Outcome records a call, and gives the callpath.Outcome that it has.
func Outcome(Call) int

// Limit adds a client's own timeout to the calls made with the context that it
// returns. Zero or less is none. The client is named as the cause of having none.
func Limit(ctx context.Context, d time.Duration, client any) context.Context

// Abandon says that the calling function gives up on its calls after d, but
// does not cancel them.
func Abandon(d time.Duration)

// Sleep waits between attempts, and gives the error of a context that ends. Pass
// context.Background if the wait ignores it, and fixed if users cannot change it.
func Sleep(ctx context.Context, d time.Duration, fixed bool) error

// Enter asks a breaker, which is a pointer or a name, to let a call through.
func Enter(breaker any) bool

// Leave tells the breaker how that call went.
func Leave(breaker any, failed bool)

// Gate waits for one of n slots.
func Gate(n int)

// Before reports whether the module in use is older than a version.
func Before(version string) bool

// Package returns the import path that the calling model stands in for.
func Package() string

// Setting returns a value that configuration can set, with its default.
func Setting[T any](name string, value T) T

// Unknown returns a value of which nothing is known.
func Unknown[T any]() T

// Reply returns an unknown value that depends on what the server said.
func Reply[T any]() T

// Told marks a value as depending on what the server said.
func Told[T any](v T) T

// Asked marks a value as the server's Retry-After.
func Asked[T any](v T) T

// Terse reports whether the server leaves out Retry-After.
func Terse() bool

// Mix returns an unknown value that is the same whenever a and b are.
func Mix[T any](a T, b any) T

// As gives an argument of an Op its type.
func As[T any](v any) T

// Known reports whether anything is known of a value.
func Known(v any) bool

// Holds reports whether a pointer has been set, on any path.
func Holds(pointer any) bool

// Replaying reports whether a failure is being played out. If not, results
// are best left unknown, so that every branch after the call is visited.
func Replaying() bool

// Escape hands a value to unseen code, which may fill it in and call its funcs.
func Escape(v any)

// Encode returns a value as the text of a body or query.
func Encode(v any) string

// JSON returns a part of a constant document, such as "a.0.b": as text, and as
// a number if it is one or a duration. What is absent is zero.
func JSON(document, path string) (string, float64)

// Serve makes entry points of the methods of a gRPC service.
func Serve(service string, impl any)

// Answer is the status that a handler sends.
func Answer(status int)

// Local returns the error of local work: unknown, but nil in a replay.
func Local() error {
	if Replaying() {
		return nil
	}
	return Unknown[error]()
}

// Sure reports whether a value can be one thing only.
func Sure(v any) bool

// Opaque reports whether an interface holds a type whose code is out of sight.
func Opaque(v any) bool

// SetsDeadline reports whether a dial func may give its connections a deadline,
// or lead to a local socket.
func SetsDeadline(dial any) bool

// SplitURL divides a URL.
func SplitURL(raw string) (scheme, host, path, query string)

// JoinURL is the reverse of SplitURL.
func JoinURL(scheme, host, path, query string) string

// Examine says that the code is asking whether an error is a timeout.
func Examine()

// Lasting reports whether a connection may outlive this use of it, or be closed by a timer.
func Lasting(conn any) bool

// Watch says that the code looks at something which another goroutine may set to end a loop.
func Watch()
