package eval

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/reslint/reslint/internal/callpath"
)

// before implements model.Before. A module with no version is taken to be recent.
func before(e *evaluator, c call) *value {
	version, _ := c.arg(0).literal()
	used := e.top.fn.pkg.dep.Version
	return boolean(semver.IsValid(used) && semver.Compare(used, version) < 0)
}

// jsonAt implements model.JSON: the part of a constant document at a dotted
// path, as a number where it is one or a duration, and otherwise as text.
func jsonAt(_ *evaluator, c call) *value {
	doc, known := c.arg(0).literal()
	at, _ := c.arg(1).literal()
	var part any
	if !known || json.Unmarshal([]byte(doc), &part) != nil {
		return list(unknown, unknown)
	}
	for name := range strings.SplitSeq(at, ".") {
		switch parent := part.(type) {
		case map[string]any:
			part = nil
			for key, child := range parent {
				if strings.EqualFold(key, name) {
					part = child
				}
			}
		case []any:
			part = nil
			if i, err := strconv.Atoi(name); err == nil && i < len(parent) {
				part = parent[i]
			}
		}
	}
	switch part := part.(type) {
	case nil:
		return list(zero, zero)
	case float64:
		return list(text(strconv.FormatFloat(part, 'f', -1, 64)), number(part))
	case string:
		d, _ := time.ParseDuration(part)
		return list(text(part), number(float64(d)))
	}
	encoded, _ := json.Marshal(part)
	return list(text(string(encoded)), zero)
}

// addDeclared adds to a path what the frames around its call declare: a
// model's Abandon, and the entries of the user's configuration.
func (e *evaluator) addDeclared(p *callpath.Path) {
	for f := e.top; f != nil; f = f.parent {
		at := f.ownFrame()
		if at == nil {
			return
		}
		if f.abandons != nil {
			p.Bounds = append(p.Bounds, callpath.Bound{Kind: callpath.Abandon, Limit: f.abandons.number(), Pos: at.site.pos()})
		}
		entry := f.custom
		if entry == nil {
			continue
		}
		if f.parent.ownFrame() != nil {
			at = f.parent.ownFrame()
		}
		pos := at.site.pos()
		if entry.Timeout > 0 {
			p.Bounds = append(p.Bounds, callpath.Bound{Kind: callpath.ClientTimeout, Limit: callpath.Number{Known: true, Value: entry.Timeout}, Pos: pos})
		}
		if entry.Attempts > 1 && !f.repeats {
			r := &callpath.Retry{
				Pos: pos, Func: at.fn.name, Call: pos, Use: pos, Setup: pos, Library: entry.Func,
				Attempts: callpath.Number{Known: true, Value: float64(entry.Attempts)}, Ends: callpath.ByCount,
				On: callpath.Outage, Counts: map[callpath.Outcome]int{}, Wait: callpath.Wait{Pos: pos, Random: true, Cancelable: true},
			}
			for _, o := range r.On.List() {
				r.Counts[o] = entry.Attempts
			}
			inner := 0
			for g := e.top; g != f; g = g.parent {
				if g.repeats {
					inner++
				}
			}
			inner = min(inner, len(p.Retries))
			p.Retries = append(p.Retries[:inner:inner], append([]*callpath.Retry{r}, p.Retries[inner:]...)...)
		}
	}
}
