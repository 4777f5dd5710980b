package ir

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
)

// Encode returns p in a compact form. Equal packages give equal bytes. The
// form has no version: only the program that wrote it can read it.
func Encode(p *Package) []byte {
	c := &coder{writing: true, index: map[string]uint64{"": 0}}
	c.pkg(p)
	return c.data
}

// Decode is the inverse of Encode, but that empty slices come back as nil. It
// is safe on any input, but does not check that the code makes sense.
func Decode(data []byte) (*Package, error) {
	c := &coder{data: data, texts: []string{""}}
	p := new(Package)
	if c.pkg(p); c.failed || len(c.data) > 0 {
		return nil, errors.New("damaged IR")
	}
	return p, nil
}

// A coder walks a package and either writes or reads each field, so that the
// layout is stated once. Numbers are varints. A string is spelt out where it
// first occurs, and is an index after that.
type coder struct {
	writing bool
	data    []byte // written so far, or still to be read
	failed  bool
	index   map[string]uint64
	texts   []string
	line    int32 // the last one, as lines are stored as differences
	spare   []Reg // operands are many and small, so they share allocations
}

func (c *coder) pkg(p *Package) {
	c.text(&p.Path)
	c.text(&p.Name)
	list(c, &p.Funcs, func(c *coder, f **Func) { c.function(pointee(f)) })
	list(c, &p.Types, func(c *coder, t **Type) { c.namedType(pointee(t)) })
	list(c, &p.Conversions, func(c *coder, v *Conversion) {
		c.text(&v.From)
		c.text(&v.To)
	})
}

func (c *coder) namedType(t *Type) {
	c.text(&t.Name)
	c.flag(&t.Interface)
	list(c, &t.Fields, func(c *coder, f *Field) {
		c.text(&f.Name)
		c.text(&f.Wire)
		c.text(&f.Embedded)
		c.flag(&f.Tagged)
		c.flag(&f.Setting)
		c.text(&f.Default)
	})
	list(c, &t.Methods, func(c *coder, m *Method) {
		c.text(&m.Name)
		c.flag(&m.Pointer)
	})
}

func (c *coder) function(f *Func) {
	c.text(&f.Name)
	c.text(&f.File)
	c.position(&f.Line, &f.Col)
	unsigned(c, &f.Flags)
	list(c, &f.Params, func(c *coder, p *Param) {
		c.text(&p.Name)
		c.text(&p.Type)
		unsigned(c, &p.Kind)
		c.flag(&p.Used)
	})
	list(c, &f.Captures, (*coder).flag)
	list(c, &f.Results, unsigned)
	signed(c, &f.Regs)
	list(c, &f.Consts, func(c *coder, k *Const) {
		unsigned(c, &k.Kind)
		c.float(&k.Num)
		c.text(&k.Text)
	})
	list(c, &f.Blocks, (*coder).block)
	list(c, &f.Loops, (*coder).loop)
}

func (c *coder) block(b *Block) {
	c.regs(&b.Params)
	list(c, &b.Instrs, (*coder).instr)
	list(c, &b.Succs, func(c *coder, e *Edge) {
		signed(c, &e.To)
		c.regs(&e.Args)
	})
	signed(c, &b.Loop)
	signed(c, &b.Merge)
}

func (c *coder) loop(l *Loop) {
	signed(c, &l.Head)
	signed(c, &l.End)
	signed(c, &l.Parent)
	c.position(&l.Line, &l.Col)
	unsigned(c, &l.Flags)
	signed(c, &l.Over)
	c.regs(&l.LiveOut)
}

func (c *coder) instr(in *Instr) {
	unsigned(c, &in.Op)
	unsigned(c, &in.Kind)
	signed(c, &in.Dst)
	c.regs(&in.Args)
	// Most instructions leave most of the rest empty.
	texts := [...]*string{&in.Name, &in.Type, &in.Sig, &in.File}
	const hasMode, hasPosition = 1 << len(texts), 2 << len(texts)
	var present uint64
	for i, text := range texts {
		if *text != "" {
			present |= 1 << i
		}
	}
	if in.Mode != 0 {
		present |= hasMode
	}
	if in.Line != 0 || in.Col != 0 {
		present |= hasPosition
	}
	present = c.number(present)
	for i, text := range texts {
		if present&(1<<i) != 0 {
			c.text(text)
		}
	}
	if present&hasMode != 0 {
		unsigned(c, &in.Mode)
	}
	if present&hasPosition != 0 {
		c.position(&in.Line, &in.Col)
	}
}

// number writes n and returns it, or returns the number that it reads.
func (c *coder) number(n uint64) uint64 {
	if c.writing {
		c.data = binary.AppendUvarint(c.data, n)
		return n
	}
	n, size := binary.Uvarint(c.data)
	if size <= 0 {
		return c.fail()
	}
	c.data = c.data[size:]
	return n
}

// fail makes all later reads give zero.
func (c *coder) fail() uint64 {
	c.failed, c.data = true, nil
	return 0
}

// length is like number, for a count of things that take a byte or more each.
func (c *coder) length(n int) int {
	length := c.number(uint64(n))
	if !c.writing && length > uint64(len(c.data)) {
		length = c.fail()
	}
	return int(length)
}

// set stores what was read. Writing leaves the package untouched, as others may be reading it.
func set[T any](c *coder, field *T, value T) {
	if !c.writing {
		*field = value
	}
}

func unsigned[T ~uint8 | ~uint16 | ~uint32](c *coder, n *T) { set(c, n, T(c.number(uint64(*n)))) }

func signed[T ~int32](c *coder, n *T) {
	zigzag := uint32(c.number(uint64(uint32(*n<<1 ^ *n>>31))))
	set(c, n, T(zigzag>>1)^-T(zigzag&1))
}

func (c *coder) flag(b *bool) {
	var n uint64
	if *b {
		n = 1
	}
	set(c, b, c.number(n) != 0)
}

// float reverses the bytes, which makes round numbers short.
func (c *coder) float(f *float64) {
	n := c.number(bits.ReverseBytes64(math.Float64bits(*f)))
	set(c, f, math.Float64frombits(bits.ReverseBytes64(n)))
}

func (c *coder) position(line, col *int32) {
	step := *line - c.line
	signed(c, &step)
	c.line += step
	set(c, line, c.line)
	signed(c, col)
}

func (c *coder) text(s *string) {
	if c.writing {
		i, known := c.index[*s]
		if known {
			c.number(i)
			return
		}
		c.index[*s] = c.number(uint64(len(c.index)))
		c.length(len(*s))
		c.data = append(c.data, *s...)
		return
	}
	i := c.number(0)
	if next := uint64(len(c.texts)); i > next {
		i = c.fail()
	} else if i == next {
		n := c.length(0)
		c.texts, c.data = append(c.texts, string(c.data[:n])), c.data[n:]
	}
	*s = c.texts[i]
}

func (c *coder) regs(regs *[]Reg) {
	if n := c.length(len(*regs)); !c.writing && n > 0 {
		if n > len(c.spare) {
			c.spare = make([]Reg, max(n, min(len(c.data), 1024)))
		}
		*regs, c.spare = slices.Clip(c.spare[:n]), c.spare[n:]
	}
	for i := range *regs {
		signed(c, &(*regs)[i])
	}
}

func list[T any](c *coder, items *[]T, item func(*coder, *T)) {
	if n := c.length(len(*items)); !c.writing && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		item(c, &(*items)[i])
	}
}

// pointee returns *p, which it allocates if need be.
func pointee[T any](p **T) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}
