// Package callpath defines what the evaluator finds: each remote call, and
// what stands around it. Rules, fixes and the map read nothing else.
package callpath

import "github.com/reslint/reslint/internal/ir"

// Result is all that the evaluator learnt about a program.
type Result struct {
	Paths    []*Path
	Handlers []Entry  // the entry points that have a route
	Roots    int      // entry points evaluated
	Spent    []string // of those, the ones that ran out of budget
	Failures []Crash  // internal errors; each cost one root
}

// Crash is an internal error while evaluating a function.
type Crash struct {
	Func    string
	Pos     ir.Pos
	Message string
}

// Path is one remote call as reached from one entry point.
type Path struct {
	Entry Entry
	Stack []Frame // from the entry point to the call
	Call

	Context  Context
	Bounds   []Bound   // innermost first
	Retries  []*Retry  // innermost first
	Breakers []Breaker // innermost first
	Fanout   *Fanout
	// MeshRoute is the route that a proxy gives the call, if there is one.
	MeshRoute ir.Pos
	Hops      []Hop // the calls to other services on the way, in order

	// Unsure says why a bound or a retry may exist that is not listed.
	Unsure string
	// Partial is set if the budget ran out before all retry layers were sought.
	Partial bool
}

// Entry is where a path starts.
type Entry struct {
	Func    string
	Pos     ir.Pos
	Program string // the main package that runs it, if one is known to
	Route   string // of a handler: its HTTP pattern, or "/package.Service/Method" for gRPC
	GRPC    bool
	// Answers gives, for a handler, the outcome that its own caller sees when
	// this call keeps failing in a given way. Of HTTP handlers it is given on request only.
	Answers map[Outcome]Outcome
}

// Frame is one function on a path.
type Frame struct {
	Func   string
	Pos    ir.Pos // of the call that it is making
	Relays bool   // it is a transport or an interceptor, and only passes the request on
	Own    bool   // the user wrote it: not a dependency, a model or generated code
}

// Protocol is how a call reaches the other process.
type Protocol string

// The protocols that rules treat specially. Catalog models name others.
const (
	HTTP Protocol = "http"
	GRPC Protocol = "grpc"
	SQL  Protocol = "sql"
	Dial Protocol = "dial"
	SMTP Protocol = "smtp"
	SSH  Protocol = "ssh"
	SDK  Protocol = "sdk" // a call into a client library that was not read
)

// Call is the remote operation itself.
type Call struct {
	Site      ir.Pos // the last line of the user's code on the way to it
	Func      string // the function that holds Site
	Callee    string // what that line calls, such as "net/http:Client.Do"
	Protocol  Protocol
	Method    string // an HTTP method, a full gRPC method, a command; "" if unknown
	MethodPos ir.Pos // where the user's code chose POST or PATCH
	Target    string // a URL or address, with each unknown part as {name} or {}
	// TargetFromData is set when the host is taken from an item of a collection.
	TargetFromData bool
	Stream         bool // meant to stay open: a stream, watch, long poll or proxy
	MaybeLocal     bool // it is a retried func that is out of sight, and may not be remote at all
	Harmless       bool // the library knows that sending it twice does no harm
	Incidental     bool // a library that runs for long makes it, or makes it through another party's
	Client         Client
	Key            Key
}

// Client is the object that sends a call.
type Client struct {
	ID        int      // equal for one object within a Result; 0 if unknown
	Type      string   // such as "net/http:Client"
	Pos       ir.Pos   // where the user's code built it; not valid for a library's shared default
	Func      string   // that holds Pos
	Trail     []ir.Pos // Pos, and the calls that led to it, innermost first
	Transport ir.Pos   // where the user's code built the innermost client or transport under it
	Cached    bool     // it is kept in a map, from which others may get it
	TakenIn   string   // of a shared default: the user's function that names it
}

// Key is what lets a server recognise a repeated request.
type Key struct {
	Kind KeyKind
	Name string // of the header or field
	Pos  ir.Pos // where its value was made, if known
}

// KeyKind tells keys apart, from the weakest to the strongest.
type KeyKind uint8

// The kinds of key.
const (
	NoKey       KeyKind = iota
	HiddenKey           // the request was built out of sight
	OperationID         // the body has an id of this operation, which might serve
	Keyed               // an idempotency key
	Conditional         // If-Match and the like
)

// Context tells where the call's context began.
type Context struct {
	Root      Root
	Pos       ir.Pos
	Func      string // that holds Pos
	Implicit  bool   // the call takes no context, or the request was given none
	Discarded bool   // or the library takes one, and does not use it for this
	Stopgap   bool   // it is context.TODO, which nobody chooses on purpose
	Optional  bool   // with Implicit: the call also has a form that takes a context
	Kept      bool   // a function made it and returned, as for a default or an object's lifetime
	// Dropped is set when a function on the path has a context, waits for this
	// call, and does not pass the context on.
	Dropped *Holder
}

// Root is the origin of a context.
type Root uint8

// The origins.
const (
	UnknownRoot Root = iota // a parameter, or out of sight
	Background              // also TODO
	Detached                // WithoutCancel
	Inbound                 // an inbound request's
)

// Holder is a function that has a context, as a parameter or in a request.
type Holder struct {
	Func     string
	Pos      ir.Pos // of the function
	Call     ir.Pos // the call in it that leads on
	Param    string
	Request  bool // Param is an inbound request
	Deadline bool // the context has one
	Used     bool // the function uses Param for something
}

// Bound is a limit on the time that a call takes.
type Bound struct {
	Kind  BoundKind
	Limit Number // nanoseconds
	Pos   ir.Pos
	// Within counts the retry layers that run inside the bound. With 0, each
	// attempt has it anew.
	Within int
}

// BoundKind tells where a bound comes from.
type BoundKind uint8

// The kinds of bound.
const (
	Deadline      BoundKind = iota // of a context
	ClientTimeout                  // a client's, a connection's or a library's own
	Abandon                        // a timer frees the caller, but the call goes on
	MeshTimeout
)

// Number is a count or duration, as far as the code shows it.
type Number struct {
	Known      bool    // Value is the number, or its default
	Value      float64 // the greatest, if it varies
	Configured bool    // something out of sight can set it
	Chosen     bool    // the user wrote it; it is not a library's default
	Name       string  // of the field, flag or variable that does
}

// Breaker is a circuit breaker that guards a call.
type Breaker struct {
	ID      string   // equal for one breaker within a Result
	Name    string   // its command name, where the name is the identity
	Library string   // package path; "" if hand-written
	Pos     ir.Pos   // where it was built or named
	Use     ir.Pos   // where it guards this call
	Pass    int      // equal for the calls that it lets through together
	Builtin bool     // a library guards its own calls with it
	Keyed   bool     // taken from a registry by a key that is not constant
	PerItem bool     // built for one element of a collection
	PerCall bool     // built for this call and then dropped
	Builder ir.Pos   // and the line, in the function that drops it, that leads to the call
	Counts  Outcomes // failures that it surely counts
	Misses  Outcomes // failures that it surely takes for successes
}

// Fanout is a loop that starts a goroutine for the call on each lap.
type Fanout struct {
	Loop, Go ir.Pos
	Func     string // that holds the loop
	Size     Number // laps
	Queue    bool   // it takes work from a channel, not from a collection
	Setup    bool   // the collection may be the program's own set-up and not its input, or the loop is paced
	Limited  bool
	Limit    Number
}
