package eval

import (
	"fmt"
	"go/token"
	"net/http"
	"slices"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// failures are the outcomes that every call is replayed with. A layer's wait is
// read from the first that it retries.
var failures = []callpath.Outcome{
	callpath.Reset, callpath.Status503, callpath.Status500, callpath.Refused, callpath.Timeout,
	callpath.Status429, callpath.Status404, callpath.Status400, callpath.Status401,
}

// replays holds the trials of one call, by outcome.
type replays [callpath.NumOutcomes]*trial

// stepsPerCall is the budget for the replays of one chain of calls, in all its states.
const stepsPerCall = 2_000

// trials runs the replays that can tell something. Many calls share the same
// retry code in the same state, and then they share its trials too. Once a
// chain of calls has cost enough, the same outline will do. It returns nil if
// there are none to share and new ones are not affordable.
func (e *evaluator) trials(op *operation, stack []*frame, outermost int, guards []*guard, affordable bool) *replays {
	outline := e.outline(op, stack[outermost:])
	account, before := uint64(0), e.replayed
	for _, f := range stack[outermost:] {
		account = mix(account, f.site.hash())
	}
	// The trials of other breakers tell of the retries, but not of these breakers.
	rough := mix(mix(account, outline), uint64(len(guards)))
	for _, g := range guards {
		outline = mix(outline, hashString(g.id))
	}
	like := mix(account, outline)
	if r := e.memo[like]; r != nil && (e.charged[account] > stepsPerCall || !affordable) {
		return r
	}
	if r := e.memo[rough]; r != nil && (e.charged[account] > stepsPerCandidate || !affordable) {
		return r
	}
	route := mix(mix(account, uint64(len(guards))<<8|uint64(op.key.Kind)), op.spec.field("Method").identity())
	if op.scope.cancels { // it decides whether a wait can be interrupted
		route++
	}
	if !affordable {
		return e.agreed[route].replays()
	}
	key := mix(outline, e.digest(op, stack, outermost))
	if r := e.memo[key]; r != nil {
		return r
	}
	defer func() { e.charged[account] += e.replayed - before }()
	r := new(replays)
	reach := outermost
	run := func(o callpath.Outcome) { r[o] = e.replay(op, o, 0, stack, reach) }
	// narrow leaves out the frames that, in the trials so far, neither made the
	// call again nor came within margin frames of looking at the failure.
	narrow := func(margin int) {
		if len(guards) > 0 || e.opts.Answers {
			return
		}
		height := 0
		for _, t := range r {
			if t != nil && margin > 0 {
				height = max(height, t.curious+margin)
			}
			if t != nil && len(t.levels) > 0 {
				height = max(height, t.levels[len(t.levels)-1].height)
			}
		}
		reach = max(outermost, len(stack)-1-height)
	}
	for i, o := range failures {
		like := slices.IndexFunc(failures[:i], func(done callpath.Outcome) bool { return r[done].wouldMatch(o) })
		switch {
		case like >= 0:
			r[o] = r[failures[like]]
		case o == callpath.Status400 && len(r[callpath.Status404].levels) == 0, // it matters only if both are retried
			o == callpath.Status401 && op.spec.field("Body").isNil() && !e.opts.Answers:
			r[o] = &trial{outcome: o, inquiry: inquiry{statusUsed: true}}
		default:
			run(o)
		}
		if o == callpath.Status503 {
			narrow(2)
		}
	}
	if status := r[callpath.Status503].otherGateway(); status != 0 && len(guards) == 0 {
		if t := e.replay(op, callpath.Status503, status, stack, reach); len(t.levels) > len(r[callpath.Status503].levels) {
			r[callpath.Status503] = t
		}
	}
	narrow(0)
	levels := r.levels()
	if t := r[callpath.Status429]; t.headerRead && len(t.levels) > 0 && len(r[callpath.Status503].levels)+len(r[callpath.Reset].levels) == 0 {
		e.terse = true // only this shows what the code waits by itself
		t.terse, e.terse = e.replay(op, callpath.Status429, 0, stack, reach), false
	}
	if len(levels) > 0 || len(guards) > 0 {
		run(callpath.OK)
	}
	if len(levels) > 0 && len(guards) > 0 {
		run(callpath.BreakerOpen)
	}
	if deadline := op.scope.deadline(); len(levels) > 0 && deadline != nil && deadline.site != nil {
		run(callpath.Expired)
	}
	if op.scope.cancels && (len(guards) > 0 || slices.ContainsFunc(levels, func(l *level) bool { return l.cut })) {
		run(callpath.Canceled)
	}
	e.memo[key], e.memo[like], e.memo[rough], e.agreed[route] = r, r, r, e.agreed[route].with(r)
	return r
}

// A consensus is what the replays of one chain of calls have shown in any state.
type consensus struct {
	first *replays
	votes int // negative once two have differed
}

func (c consensus) with(r *replays) consensus {
	switch {
	case c.first == nil:
		return consensus{r, 1}
	case c.votes < 0 || slices.ContainsFunc(failures, func(o callpath.Outcome) bool {
		return !slices.EqualFunc(c.first[o].levels, r[o].levels, level.samePlace)
	}):
		return consensus{c.first, -1}
	}
	return consensus{c.first, c.votes + 1}
}

// replays returns those that stand for a state which we cannot afford to try, or nil.
func (c consensus) replays() *replays {
	if c.votes < 3 {
		return nil
	}
	return c.first
}

// An inquiry is how closely a trial's code looked at the failure.
type inquiry struct {
	statusTests   []statusTest
	statusUsed    bool // in another way than by comparing it
	errorTested   bool // in a way that can tell a refusal from a reset
	timeoutTested bool
	curious       int // the height of the outermost level that looked at all
	headerRead    bool
}

type statusTest struct {
	op    token.Token // with the status on the left
	bound *value
}

func (t statusTest) same(u statusTest) bool {
	return t.op == u.op && t.bound.lo == u.bound.lo && t.bound.hi == u.bound.hi && t.bound.flags == u.bound.flags && t.bound.atoms == u.bound.atoms
}

// wouldMatch reports whether another outcome would take the same course, because
// nothing in this trial could tell them apart.
func (t *trial) wouldMatch(o callpath.Outcome) bool {
	if o.Status() == 0 || t.outcome.Status() == 0 {
		return o.Status() == t.outcome.Status() && !t.errorTested && (!t.timeoutTested || o != callpath.Timeout)
	}
	if t.statusUsed || t.headerRead && (o == callpath.Status429 || t.outcome == callpath.Status429) {
		return false
	}
	return !slices.ContainsFunc(t.statusTests, func(test statusTest) bool {
		was, _ := compareNumbers(test.op, number(float64(t.outcome.Status())), test.bound)
		would, _ := compareNumbers(test.op, number(float64(o.Status())), test.bound)
		return was != would
	})
}

// otherGateway returns 502 or 504 if the code tests for one of those, but not for 503.
func (t *trial) otherGateway() (status int) {
	for _, test := range t.statusTests {
		switch n, _ := test.bound.exact(); {
		case test.op != token.EQL && test.op != token.NEQ:
		case n == http.StatusServiceUnavailable:
			return 0
		case n == http.StatusBadGateway || n == http.StatusGatewayTimeout:
			status = int(n)
		}
	}
	return status
}

func (t *trial) isStatus(v *value) bool {
	return t != nil && v.has(reply) && v.atoms == isNumber && v.hi == float64(t.outcome.Status())
}

var mirrored = map[token.Token]token.Token{token.LSS: token.GTR, token.GTR: token.LSS, token.LEQ: token.GEQ, token.GEQ: token.LEQ, token.EQL: token.EQL, token.NEQ: token.NEQ}

func (t *trial) noteStatusTest(op token.Token, a, b *value) {
	if t.isStatus(b) {
		op, a, b = mirrored[op], b, a
	}
	if test := (statusTest{op, b}); t.isStatus(a) && !slices.ContainsFunc(t.statusTests, test.same) {
		t.statusTests = append(t.statusTests, test)
	}
	t.looked(a)
}

// used notes that a value has gone into a computation.
func (t *trial) used(v *value) {
	if t.isStatus(v) {
		t.statusUsed = true
		t.looked(v)
	}
}

// lookedUp notes a status that is sought among the keys of a map.
func (t *trial) lookedUp(key, entries *value) {
	if !t.isStatus(key) {
		return
	}
	for _, f := range entries.fields {
		if f.name[0] == 'n' {
			t.noteStatusTest(token.EQL, key, keyValue(f.name))
		}
	}
}

func (t *trial) looked(v *value) {
	if t != nil && v.has(reply) {
		t.curious = len(t.stack) - 1 - t.level.depth
	}
}

// searched notes a look at a message that may tell how the call ended.
func (t *trial) searched(v *value, match func(string) bool) {
	t.looked(v)
	if t != nil && v.has(reply) {
		t.errorTested = t.errorTested || slices.ContainsFunc(networkMessages, match)
		t.statusUsed = t.statusUsed || t.outcome.Status() != 0 && slices.ContainsFunc(statusMessages, match)
	}
}

// networkMessages are those of the errors that model.Send gives.
var networkMessages = []string{"dial tcp: connect: connection refused", "read tcp: read: connection reset by peer", "read tcp: i/o timeout"}

// statusMessages are how a status may show in the text of an error.
var statusMessages = func() (messages []string) {
	for _, o := range failures {
		if code := o.Status(); code != 0 {
			message := fmt.Sprint(code, " ", http.StatusText(code))
			messages = append(messages, message, strings.ToLower(message))
		}
	}
	return messages
}()

// testedFor notes that an error was tested for a type, or against a value of
// it. Only the types that make up an error of the network can tell one apart.
func (t *trial) testedFor(typ *typeInfo) {
	if t == nil || typ == nil || typ.pkg == nil {
		return
	}
	switch typ.pkg.path {
	case "context":
		t.timeoutTested = true
	case "syscall", "os":
		t.errorTested = true
	case "net":
		t.errorTested = t.errorTested || typ.short == "OpError"
	}
}

// level returns what one trial saw at the place of l, or nil.
func (r *replays) level(o callpath.Outcome, l *level) *level {
	if r[o] == nil {
		return nil
	}
	for _, seen := range [][]level{r[o].levels, r[o].wentOn} {
		if i := slices.IndexFunc(seen, l.samePlace); i >= 0 {
			return &seen[i]
		}
	}
	return nil
}

// afterSuccess returns what repeats the call after a success: the loop of l, or
// one within it that success need not leave. It returns nil if nothing does.
func (r *replays) afterSuccess(l *level) *level {
	if same := r.level(callpath.OK, l); same != nil {
		return same
	}
	levels := r[callpath.OK].levels
	if i := slices.IndexFunc(levels, func(m level) bool { return m.height == l.height && m.loop > l.loop && m.cut }); i >= 0 {
		return &levels[i]
	}
	return nil
}

// levels returns each place that repeats the call on some failure, innermost first.
func (r *replays) levels() []*level {
	var all []*level
	for _, o := range failures {
		for i := range r[o].levels {
			l := &r[o].levels[i]
			if !slices.ContainsFunc(all, func(m *level) bool { return l.samePlace(*m) }) {
				all = append(all, l)
			}
		}
	}
	slices.SortFunc(all, func(a, b *level) int {
		if a.height != b.height {
			return a.height - b.height
		}
		return int(b.loop - a.loop)
	})
	return all
}
