package eval

import (
	"strconv"
	"strings"
	"time"

	"github.com/reslint/reslint/internal/ir"
)

// taggedField returns the field of the user's that an instruction reads, if it
// has a tag and may be a count or a duration.
func (e *evaluator) taggedField(s *site) *ir.Field {
	if s.Name == "" || !s.Kind.IsNumber() && s.Kind != ir.Pointer || !isExported(s.Name) || !e.typeAt(s).isOwn() || e.declaration(s.typ) == nil {
		return nil
	}
	for i := range s.typ.decl.Fields {
		if field := &s.typ.decl.Fields[i]; field.Tagged && field.Name == s.Name {
			return field
		}
	}
	return nil
}

// decoded returns what a tagged field holds, though we may not have seen the decoder at work.
func decoded(field *ir.Field, kind ir.Kind, v *value) *value {
	if strings.Contains(field.Name, "Timeout") {
		v = configurable(v)
	}
	if !field.Setting || !v.has(open) || v.has(reply) || kind == ir.Pointer {
		return v
	}
	v = v.without(hidden) // a setting is not random, whatever read it
	if n, ok := parseDefault(field.Default); ok && v.blank() {
		return &value{atoms: isNumber, lo: n, hi: n, flags: open | preset | chosen, text: v.text, origin: v.origin}
	}
	return v
}

func parseDefault(s string) (float64, bool) {
	if s == "" {
		return 0, false
	}
	if d, err := time.ParseDuration(s); err == nil {
		return float64(d), true
	}
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil
}
