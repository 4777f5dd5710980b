package eval

import (
	"cmp"
	urlpath "path"
	"slices"
	"strconv"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
)

// A key is an idempotency key, with the identity of its value.
type key struct {
	callpath.Key
	id uint64
}

func (k *key) offer(kind callpath.KeyKind, name string, v *value) {
	if kind > k.Kind {
		*k = key{callpath.Key{Kind: kind, Name: name, Pos: v.origin.pos()}, v.identity()}
	}
}

func (e *evaluator) keyOf(spec *value) key {
	var k key
	if given := spec.field("Key"); !given.isNil() {
		k.offer(callpath.Keyed, "idempotency key", given)
	}
	header := spec.field("Header")
	if header.has(open) {
		k.offer(callpath.HiddenKey, "", header)
	}
	for _, f := range e.load1(header).fields {
		name := f.name[1:]
		kind := catalog.HeaderKey(name)
		if slices.ContainsFunc(e.opts.Custom.KeyHeaders, func(h string) bool { return strings.EqualFold(h, name) }) {
			kind = callpath.Keyed
		}
		if !f.val.isNil() {
			k.offer(kind, name, element(f.val, 0))
		}
	}
	payload := func(v *value) bool {
		if v.atoms&isText != 0 {
			k.inText(v)
		}
		return true
	}
	payload(spec.field("Target"))
	e.visit(spec.field("Body"), 4, payload)
	return k
}

// inText looks for a key among the fields of an encoded body or query.
func (k *key) inText(v *value) {
	for _, part := range strings.FieldsFunc(v.text, func(r rune) bool { return strings.ContainsRune(";,&?", r) }) {
		name, id, described := strings.Cut(part, "=#")
		if !described {
			name, _, _ = strings.Cut(strings.ReplaceAll(part, "=", ":"), ":")
		}
		name = strings.Trim(name[strings.LastIndex(name, holeEnd)+1:], " \t\n{\"")
		kind := catalog.FieldKey(name)
		if strings.HasSuffix(id, "!") {
			kind = max(kind, callpath.OperationID)
		}
		if described {
			k.offer(kind, name, &value{id: hashString(id), origin: v.origin})
		} else {
			k.offer(kind, name, v)
		}
	}
}

// describe implements model.Encode. The text lists the fields that rules may
// ask about, each as name=#identity, with ! after a random one.
func describe(e *evaluator, c call) *value {
	v := c.arg(0)
	out := derived(19, v)
	var b strings.Builder
	b.WriteString(anyHole)
	add := func(name string, val *value) {
		val = val.unbox()
		if val.atoms&isList != 0 {
			val = element(val, 0)
		}
		out.id = mix(out.id, val.identity())
		if val.isNil() || !val.has(random) && !catalog.TellingField(name) {
			return
		}
		b.WriteString(name + "=#" + strconv.FormatUint(val.identity(), 36))
		if val.has(random) {
			b.WriteByte('!')
			out.origin = val.origin
		}
		b.WriteByte(';')
	}
	seen := 0
	e.visit(v, 3, func(part *value) bool {
		t := part.typ
		if len(part.refs) == 1 && part.refs[0].typ != nil && part.refs[0].val.blank() {
			t, part = part.refs[0].typ.base(), part.refs[0].val
		}
		if t == nil || t.pkg == nil || !t.pkg.loaded || e.declaration(t) == nil {
			for _, f := range part.fields {
				if f.name != "" && f.name != otherKeys && t == nil {
					add(f.name[1:], f.val)
				} else if t != nil {
					add(f.name, f.val)
				}
			}
		} else {
			for _, f := range e.declaration(t).Fields {
				if name := cmp.Or(f.Wire, f.Name); name != "-" && isExported(f.Name) {
					add(name, part.field(f.Name))
				}
			}
		}
		seen++
		return seen < 200
	})
	out.atoms, out.text, out.flags = isText, b.String(), out.flags&^open
	return out
}

// spentField is the field by which a model's reader shows that it has been read.
const spentField = "spent"

// drain marks the readers in a body as read, and returns one that already was.
func (e *evaluator) drain(body *value) (spent *object) {
	var readers []ref
	e.visit(body, 3, func(v *value) bool {
		for _, r := range v.refs {
			if r.obj != nil && e.isReader(e.at(r)) {
				readers = append(readers, r)
			}
		}
		return true
	})
	for _, r := range readers {
		if e.at(r).field(spentField) != yes {
			spent = nil
			break
		}
		spent = r.obj
	}
	for _, r := range readers {
		e.put(r.obj, e.extend(r.path, spentField, 0), yes)
	}
	return spent
}

func (e *evaluator) isReader(v *value) bool { return v.typ.isModel() && e.declares(v.typ, spentField) }

func (e *evaluator) isSafePost(target string) bool {
	if len(e.opts.Custom.SafePosts) == 0 {
		return false
	}
	_, _, urlPath, _ := splitURL(target)
	return slices.ContainsFunc(e.opts.Custom.SafePosts, func(pattern string) bool {
		ok, _ := urlpath.Match(pattern, render(urlPath))
		return ok
	})
}

// splitURL divides a template. A leading hole is taken for scheme and host together.
func splitURL(template string) (scheme, host, urlPath, query string) {
	template, query, _ = strings.Cut(template, "?")
	if before, rest, ok := strings.Cut(template, "://"); ok && !strings.Contains(before, "/") {
		scheme, template = before, rest
	} else if strings.HasPrefix(template, holeStart) {
		end := strings.Index(template, holeEnd) + 1
		return "", template[:end], template[end:], query
	} else {
		return "", "", template, query
	}
	if i := strings.IndexByte(template, '/'); i >= 0 {
		return scheme, template[:i], template[i:], query
	}
	return scheme, template, "", query
}

// parseURL implements model.SplitURL.
func parseURL(_ *evaluator, c call) *value {
	raw := c.arg(0)
	scheme, host, urlPath, query := splitURL(raw.template())
	parts := make([]*value, 4)
	for i, part := range []string{scheme, host, urlPath, query} {
		if parts[i] = compose(part, raw); part == "" && !isLiteral(raw.template()) {
			parts[i].flags |= open
		}
	}
	return list(parts...)
}
