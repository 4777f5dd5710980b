package eval

import (
	"math"
	"slices"

	"github.com/reslint/reslint/internal/ir"
)

const mostDigested = 400

// digest hashes all that the trials of a call can depend on: the code from the
// outermost frame down, and the settings that this frame can reach. Free text
// is left out, or no two URLs would share.
func (e *evaluator) digest(op *operation, stack []*frame, outermost int) uint64 {
	// Where a long-lived program hangs off the frame, older objects count by identity.
	for _, recent := range []int{0, stack[max(outermost-2, 1)].born} {
		d := digester{e: e, recent: recent}
		if d.state(op, stack[outermost]); d.count <= mostDigested {
			return d.hash
		}
	}
	e.objects++
	return uint64(e.objects)
}

func (d *digester) state(op *operation, outermost *frame) {
	d.scope(op.scope)
	for _, v := range outermost.regs {
		if v != nil {
			d.value(v, 4)
		}
	}
}

// outline hashes a call, the code above it, and the settings that
// are nearest to that code: in receivers, and in the outermost frame's arguments.
func (e *evaluator) outline(op *operation, frames []*frame) uint64 {
	d := digester{e: e, shallow: true, hash: mix(uint64(op.key.Kind), op.spec.field("Method").identity())}
	d.scope(op.scope)
	for i, f := range frames {
		d.add(f.site.hash())
		for j, p := range f.fn.code.Params {
			switch v := f.get(e, ir.Reg(j)); {
			case p.Kind == ir.Function && len(v.refs) > 0 && v.refs[0].fn != nil:
				d.add(v.refs[0].fn.hash)
			case j == 0 && f.fn.code.Flags&ir.IsMethod != 0 && f.fn.pkg.path != "net/http":
				d.value(v, 1)
			case i == 0 || p.Kind == ir.Duration || p.Kind == ir.Int && f.site.again == sure:
				d.value(v, 2)
			}
		}
	}
	return d.hash
}

type digester struct {
	e       *evaluator
	recent  int  // objects born before this step count by identity
	shallow bool // and with this, no object does
	hash    uint64
	count   int
	seen    []*object
}

func (d *digester) add(words ...uint64) {
	for _, w := range words {
		d.hash = mix(d.hash, w)
	}
}

func (d *digester) site(s *site) {
	if s != nil {
		d.add(s.hash())
	}
}

func (d *digester) scope(s *scope) {
	if s.cancels {
		d.add(1)
	}
	if deadline := s.deadline(); deadline != nil {
		d.site(deadline.site)
	}
}

func (d *digester) value(v *value, depth int) {
	if d.count++; d.count > mostDigested {
		return
	}
	if v.atoms&isText != 0 || v.blank() {
		return
	}
	d.add(uint64(v.atoms), uint64(v.flags&^(item|setup|hidden)), math.Float64bits(v.lo), math.Float64bits(v.hi))
	if v.atoms&isNumber != 0 {
		d.site(v.origin)
	}
	for _, f := range v.fields {
		before := d.hash
		if d.value(f.val, depth); d.hash != before {
			d.add(hashString(f.name))
		}
	}
	for _, r := range v.refs {
		switch {
		case r.scope != nil:
			d.scope(r.scope)
		case r.fn != nil:
			d.add(r.fn.hash)
		case r.typ != nil:
			d.add(hashString(r.typ.name))
		case r.obj.typ == nil && !r.obj.global: // a map or channel
		case !d.shallow && (r.obj.settled || r.obj.born < d.recent):
			d.add(uint64(r.obj.id))
		case depth == 0:
			d.add(r.obj.hash)
			d.site(r.obj.made)
		case !slices.Contains(d.seen, r.obj):
			d.seen = append(d.seen, r.obj)
			content := d.e.read(r.obj)
			if d.e.isReader(content) {
				d.site(r.obj.made)
			}
			d.value(content, depth-1)
		}
		if r.val != nil {
			d.value(r.val, depth)
		}
	}
}
