package eval

import (
	"cmp"
	"go/token"
	"math"
	"time"

	"github.com/reslint/reslint/internal/ir"
)

func (e *evaluator) binary(s *site, a, b *value) *value {
	switch op := token.Token(s.Mode); {
	case op == token.EQL || op == token.NEQ || op == token.LSS || op == token.LEQ || op == token.GTR || op == token.GEQ:
		return e.compare(s, op, a, b)
	case s.Kind == ir.String:
		return concat(a, b)
	default:
		e.trial.used(a)
		return arithmetic(op, s.Kind, a, b)
	}
}

// usual returns the range of a number, or of its default. An open 0, 1 or -1
// is an unset field, a lower clamp or a marker rather than a default.
func (v *value) usual() (lo, hi float64, ok bool) {
	if !v.has(open) || v.has(preset) {
		return v.bounds()
	}
	return v.lo, v.hi, v.atoms&isNumber != 0 && v.hi > 0 && v.hi != 1
}

// result starts the value that an operation on a and b gives.
func result(salt uint64, a, b *value) *value {
	v := &value{flags: (a.flags | b.flags) & (inherited | open), text: cmp.Or(a.name(), b.name()), origin: cmp.Or(a.origin, b.origin)}
	if a.hi < b.hi && b.origin != nil { // in n*delay, the delay is the choice that matters
		v.origin = b.origin
	}
	if v.has(open | random | clock) {
		v.id = mix(mix(salt, a.identity()), b.identity())
	}
	return v
}

func arithmetic(op token.Token, kind ir.Kind, a, b *value) *value {
	v := result(uint64(op), a, b)
	if (op == token.REM || op == token.AND) && a.has(clock) {
		v.flags = v.flags&^clock | random // the low bits of the time are a common source of jitter
		a = unknown
	}
	alo, ahi, aok := a.usual()
	blo, bhi, bok := b.usual()
	switch {
	case op == token.MUL && (a.isZeroNumber() || b.isZeroNumber()):
		return zero
	case op == token.REM && bok && blo > 0 && (!aok || alo != ahi):
		v.flags = v.flags&^(open|sized) | b.flags&open
		v.atoms, v.hi = isNumber, bhi-1
		return v
	case !aok || !bok:
		return v
	}
	v.lo, v.hi = math.Inf(1), math.Inf(-1)
	for _, pair := range [4][2]float64{{alo, blo}, {alo, bhi}, {ahi, blo}, {ahi, bhi}} {
		n, ok := apply(op, kind, pair[0], pair[1])
		if !ok || math.IsNaN(n) {
			v.flags |= open
			return v
		}
		v.lo, v.hi = min(v.lo, n), max(v.hi, n)
	}
	v.atoms = isNumber
	if v.has(open) {
		v.flags |= preset
	}
	if kind != ir.Float {
		v.checkRange()
	}
	return v
}

func (v *value) isZeroNumber() bool {
	n, ok := v.exact()
	return ok && n == 0 && !v.has(random)
}

// checkRange wraps an integer that has grown too large, as the machine would
// wrap it to something useless.
func (v *value) checkRange() {
	if v.hi > math.MaxInt64 {
		v.flags |= overflow
		v.lo, v.hi = math.MinInt64, math.MinInt64
	}
}

func apply(op token.Token, kind ir.Kind, x, y float64) (float64, bool) {
	switch op {
	case token.ADD:
		return x + y, true
	case token.SUB:
		return x - y, true
	case token.MUL:
		return x * y, true
	case token.QUO:
		if kind == ir.Float {
			return x / y, y != 0
		}
		return math.Trunc(x / y), y != 0
	case token.REM:
		return math.Mod(x, y), y != 0
	case token.SHL:
		return math.Ldexp(x, int(min(y, 128))), true
	case token.SHR:
		return math.Floor(math.Ldexp(x, -int(min(y, 128)))), true
	case token.AND:
		return float64(int64(x) & int64(y)), true
	case token.OR:
		return float64(int64(x) | int64(y)), true
	case token.XOR:
		return float64(int64(x) ^ int64(y)), true
	}
	return 0, false
}

// mapNumber applies a function that never decreases.
func mapNumber(a *value, f func(float64) float64) *value {
	v := result(2, a, a)
	if lo, hi, ok := a.usual(); ok {
		v.atoms, v.lo, v.hi = isNumber, f(lo), f(hi)
		v.flags |= a.flags & preset
	}
	return v
}

func toInteger(a *value) *value {
	v := mapNumber(a, math.Trunc)
	v.checkRange()
	return v
}

// extreme returns the lesser or the greater of two numbers. The one that surely
// loses leaves no trace: a cap takes the jitter away with the excess.
func extreme(least bool, a, b *value) *value {
	alo, ahi, aok := a.usual()
	blo, bhi, bok := b.usual()
	switch {
	case !aok || !bok:
		v := result(3, a, b)
		if least && (aok || bok) || !least && !a.has(sized) && !b.has(sized) {
			v.flags &^= sized
		}
		if least && aok != bok { // the known one is a ceiling
			v.atoms, v.hi = isNumber, max(ahi, bhi)
		}
		return v
	case (a.flags|b.flags)&open != 0:
	case least && ahi <= blo || !least && alo >= bhi:
		return a
	case least && bhi <= alo || !least && blo >= ahi:
		return b
	}
	v := result(3, a, b)
	v.atoms, v.lo, v.hi = isNumber, max(alo, blo), max(ahi, bhi)
	if least {
		v.lo, v.hi = min(alo, blo), min(ahi, bhi)
	}
	return v
}

// compare decides what it can of a comparison. Where an operand is open, the
// result is too, and is preset if the defaults decide it.
func (e *evaluator) compare(s *site, op token.Token, a, b *value) *value {
	var canBe, canFail bool
	if (a.atoms|b.atoms)&isNumber != 0 || op != token.EQL && op != token.NEQ {
		canBe, canFail = compareNumbers(op, a, b)
		e.top.sizeTested = e.top.sizeTested || a.has(sized) && b.hi > 1 && op != token.EQL && op != token.NEQ
		if e.trial != nil {
			e.trial.noteStatusTest(op, a, b)
			e.trial.compared(e, s, a, b, canBe)
			e.st.gap.capped = e.st.gap.capped || canBe && canFail && isLongWait(a) && isLongWait(b)
		}
		return verdict(canBe, canFail, a.flags|b.flags)
	}
	if e.trial != nil && !a.isNil() && !b.isNil() {
		for _, v := range []*value{a, b} {
			if e.trial.looked(v); v.atoms&isText != 0 {
				e.trial.searched(v, func(string) bool { return true })
			} else if len(v.refs) > 0 && !v.has(reply) {
				e.trial.testedFor(v.refs[0].typ)
			}
		}
	}
	if canBe, canFail = equal(a, b, deepest); op == token.NEQ {
		canBe, canFail = canFail, canBe
	}
	return verdict(canBe, canFail, a.flags|b.flags)
}

func isLongWait(v *value) bool { return v.hi >= float64(time.Second) && !v.has(clock) }

// verdict returns a bool that can be true, false or both.
func verdict(canBe, canFail bool, from flags) *value {
	from &= open | reply | random
	switch {
	case canBe != canFail:
	case from&^open == 0:
		return unknown
	default:
		return &value{flags: open | from}
	}
	if from&open == 0 {
		return boolean(canBe)
	}
	return boolean(canBe).with(from | preset)
}

func compareNumbers(op token.Token, a, b *value) (canBe, canFail bool) {
	alo, ahi, aok := a.usual()
	blo, bhi, bok := b.usual()
	if !aok || !bok {
		return true, true
	}
	overlap, same := alo <= bhi && blo <= ahi, alo == bhi && ahi == blo
	switch op {
	case token.EQL:
		return overlap, !same
	case token.NEQ:
		return !same, overlap
	case token.LSS:
		return alo < bhi, ahi >= blo
	case token.LEQ:
		return alo <= bhi, ahi > blo
	case token.GTR:
		return ahi > blo, alo <= bhi
	}
	return ahi >= blo, alo < bhi
}

// equal reports whether two values can be equal, and whether they can differ,
// going by their known parts.
func equal(a, b *value, depth int) (canBe, canFail bool) {
	if a.isNil() {
		a, b = b, a
	}
	switch {
	case a.has(random) && b.isNil() && a.atoms == 0: // a new id is never empty
		return false, true
	case depth == 0 || a.lacksDefault() || b.lacksDefault():
		return true, true
	case (a.atoms|b.atoms)&isNumber != 0:
		return compareNumbers(token.EQL, a, b)
	case (a.atoms|b.atoms)&isText != 0:
		return equalText(a, b)
	case (a.atoms|b.atoms)&isStruct != 0:
		return true, len(a.fields)+len(b.fields) > 0
	}
	canBe = a.atoms&b.atoms != 0
	canFail = a.atoms != b.atoms || a.atoms&(a.atoms-1) != 0 || len(a.refs) != len(b.refs) || len(a.refs) > 1 || len(a.refs) == 1 && a.atoms != 0
	for _, r := range a.refs {
		for _, q := range b.refs {
			same, differs := r.sameTarget(q), !r.sameTarget(q)
			if same && r.typ != nil {
				same, differs = equal(r.val, q.val, depth-1)
			}
			canBe, canFail = canBe || same, canFail || differs
		}
	}
	return canBe, canFail
}

func (v *value) lacksDefault() bool {
	return v.has(open) && !v.has(preset) && len(v.refs) == 0 && v.atoms&(isText|isNumber|isList) == 0
}

func not(v *value) *value {
	switch v {
	case yes:
		return zero
	case zero:
		return yes
	}
	c := v.clone()
	c.atoms = (v.atoms&isZero)<<1 | (v.atoms&isTrue)>>1
	return c
}

// truth tells which ways a branch can go. A replay judges a configured value
// by its default.
func (e *evaluator) truth(v *value) (canBe, canFail bool) {
	if v.has(open) && (e.trial == nil || !v.has(preset)) || v.atoms&(isTrue|isZero) == 0 {
		return true, true
	}
	return v.atoms&isTrue != 0, v.atoms&isZero != 0
}
