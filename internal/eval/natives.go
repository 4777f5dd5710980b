package eval

import (
	"math"
	"net/textproto"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/ir"
)

// A native is a function that the evaluator computes itself. All that can be
// written in Go is a model in the catalog instead.
type native func(e *evaluator, c call) *value

var natives map[string]native

func init() {
	natives = map[string]native{
		"net/http:ResponseWriter.WriteHeader": answer,
		"net/http:Error":                      answer,

		"context:Background":        background,
		"context:TODO":              background,
		"context:WithCancel":        withCancel,
		"context:WithCancelCause":   withCancel,
		"os/signal:NotifyContext":   withCancel,
		"context:WithTimeout":       withTimeout,
		"context:WithTimeoutCause":  withTimeout,
		"context:WithDeadline":      withDeadline,
		"context:WithDeadlineCause": withDeadline,
		"context:WithValue":         withValue,
		"context:WithoutCancel":     withoutCancel,
		"context:cancel":            cancel,

		"time:Now":   func(e *evaluator, _ call) *value { return e.now() },
		"time:Sleep": func(e *evaluator, c call) *value { e.pause(e.stamp(c.arg(0), ir.Duration), false); return zero },

		"math:Pow":   pow,
		"math:Min":   func(_ *evaluator, c call) *value { return extreme(true, c.arg(0), c.arg(1)) },
		"math:Max":   func(_ *evaluator, c call) *value { return extreme(false, c.arg(0), c.arg(1)) },
		"math:Exp":   numeric(math.Exp),
		"math:Exp2":  numeric(math.Exp2),
		"math:Log2":  numeric(math.Log2),
		"math:Floor": numeric(math.Floor),
		"math:Ceil":  numeric(math.Ceil),
		"math:Round": numeric(math.Round),
		"math:IsInf": func(*evaluator, call) *value { return zero },
		"math:IsNaN": func(*evaluator, call) *value { return zero },

		"reflect:ValueOf": reflectOn,

		"fmt:Errorf":  errorf,
		"fmt:Sprintf": func(e *evaluator, c call) *value { s, _ := e.sprintf(c.arg(0), c.arg(1)); return s },

		"strconv:Atoi":       parseNumber,
		"strconv:ParseInt":   parseNumber,
		"strconv:ParseUint":  parseNumber,
		"strconv:ParseFloat": parseNumber,
		"strconv:Itoa":       printNumber,
		"strconv:FormatInt":  printNumber,

		"strings:Contains":          searching(contains),
		"strings:HasPrefix":         searching(func(s, prefix *value) *value { return hasAffix(s, prefix, false) }),
		"strings:HasSuffix":         searching(func(s, suffix *value) *value { return hasAffix(s, suffix, true) }),
		"regexp:MustCompile":        first,
		"regexp:Regexp.MatchString": matchString,
		"strings:ToLower":           textual(strings.ToLower),
		"strings:ToUpper":           textual(strings.ToUpper),
		"strings:TrimSpace":         first,
		"strings:TrimSuffix":        trim(strings.TrimSuffix),
		"strings:TrimPrefix":        trim(strings.TrimPrefix),
		"strings:TrimRight":         trim(strings.TrimRight),
		"strings:TrimLeft":          trim(strings.TrimLeft),
		"strings:Trim":              trim(strings.Trim),
		"strings:Join":              func(_ *evaluator, c call) *value { return joinAll(c.arg(0), c.arg(1)) },
		"path:Join":                 func(_ *evaluator, c call) *value { return joinAll(c.arg(0), text("/")) },

		"net/http:CanonicalHeaderKey":          textual(textproto.CanonicalMIMEHeaderKey),
		"net/textproto:CanonicalMIMEHeaderKey": textual(textproto.CanonicalMIMEHeaderKey),
	}
	for name, fn := range primitives() {
		natives[modelPath+":"+name], natives[modelPath+"/prim:"+name] = fn, fn
	}
}

func first(_ *evaluator, c call) *value { return c.arg(0) }

func numeric(f func(float64) float64) native {
	return func(_ *evaluator, c call) *value { return mapNumber(c.arg(0), f) }
}

func textual(f func(string) string) native {
	return func(_ *evaluator, c call) *value { return mapText(c.arg(0), f) }
}

func searching(f func(s, sub *value) *value) native {
	return func(e *evaluator, c call) *value {
		e.trial.searched(c.arg(0), func(message string) bool { return !contains(text(message), c.arg(1)).isNil() })
		return f(c.arg(0), c.arg(1))
	}
}

func trim(f func(s, cut string) string) native {
	return func(_ *evaluator, c call) *value {
		if cut, ok := c.arg(1).literal(); ok && c.arg(0).atoms == isText {
			return compose(f(c.arg(0).text, cut), c.arg(0))
		}
		return c.arg(0).with(c.arg(1).flags & open)
	}
}

func joinAll(elems, sep *value) *value {
	if elems.atoms != isList || elems.has(open) {
		return derived(21, elems, sep)
	}
	s := zero
	for i, f := range elems.fields {
		if i > 0 && !strings.HasPrefix(f.val.template(), sep.template()) {
			s = concat(s, sep)
		}
		s = concat(s, f.val)
	}
	return s
}

func pow(_ *evaluator, c call) *value {
	_, base, ok := c.arg(0).usual()
	if !ok {
		return result(22, c.arg(0), c.arg(1))
	}
	return mapNumber(c.arg(1), func(n float64) float64 { return math.Pow(base, n) }).with(c.arg(0).flags & inherited)
}

func parseNumber(e *evaluator, c call) *value {
	s := c.arg(0)
	lit, ok := s.literal()
	if !ok {
		v := derived(23, s)
		v.text = s.name()
		return e.results(c, e.supplied(v), 0)
	}
	n, err := strconv.ParseFloat(lit, 64)
	if err != nil {
		return list(zero, e.wrapError(text("invalid syntax"), zero))
	}
	return list(number(n).with(s.flags&inherited), zero)
}

func printNumber(_ *evaluator, c call) *value {
	if c.arg(0).isNil() {
		return text("0")
	}
	return compose(c.arg(0).template(), c.arg(0))
}

func errorf(e *evaluator, c call) *value {
	if e.trial == nil && e.top.parent != nil { // only a replay reads errors; the top frame may be making a sentinel
		return e.anyError
	}
	message, wrapped := e.sprintf(c.arg(0), c.arg(1))
	cause := zero
	if len(wrapped) == 1 {
		cause = wrapped[0]
	} else if len(wrapped) > 1 {
		cause = e.callStatic(e.function("errors:Join"), call{site: c.site, args: []*value{list(wrapped...)}})
	}
	if e.st == nil {
		return unknown
	}
	return e.wrapError(message, cause)
}

// reflectOn takes a package that sets anything by reflection to be a decoder, and a func to be called.
func reflectOn(e *evaluator, c call) *value {
	if v := c.arg(0).unbox(); len(v.refs) > 0 && v.refs[0].fn != nil {
		e.handOver(v, c)
	}
	p := e.top.fn.pkg
	sets := func(in ir.Instr) bool { return strings.HasPrefix(in.Name, "reflect:Value.Set") }
	if p.reflects.decide(func() bool {
		return slices.ContainsFunc(p.code.Funcs, func(fn *ir.Func) bool { return hasInstr(fn, sets) })
	}) {
		e.top.effects |= decodes
		e.loosen(c.arg(0), 0)
	}
	return derived(26, c.args...)
}
