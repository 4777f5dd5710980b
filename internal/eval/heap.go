package eval

import "slices"

// An object is a variable, map or channel.
type object struct {
	id    int
	hash  uint64 // alike for the objects that one instruction makes
	typ   *typeInfo
	made  *site   // the user's line that made it; nil for a library's own global
	trail []*site // of a model's object: that line, and those that led to it
	born  int     // the step

	// base is its content where the heap has none: what earlier roots left, or
	// for a new object the last thing written.
	base     *value
	slot     int32 // in the heaps of the current root; 0 until it is written
	settled  bool  // an earlier root made it
	global   bool
	exported bool // a global of the user's
	borrowed bool // a global of a dependency
	carries  bool // it is a channel of things that have methods, or are funcs
	keyed    bool // it is kept in a map under a key that is not constant
	cached   bool // it is itself an entry of a map
	perItem  bool // it is a struct that was built in a loop or by a worker
	escaped  bool // unseen code has it

	uses int32 // of a breaker

	changed, readBy int // the last runs of roots that changed and read it
}

const (
	pageSize    = 16 // cells
	chapterSize = 32 // pages
)

// A heap maps slots to contents. It is a persistent trie: a fork copies
// nothing, and a join looks only at the pages that differ.
type heap struct {
	chapters []*chapter
	// Most writes are to the newest objects. Their page is kept out of the trie,
	// so that a write after a fork copies that page alone.
	last   *page
	lastAt int32
	shared bool
	owner  int // the pages with this mark are ours to change in place
}

type chapter struct {
	owner int
	pages [chapterSize]*page
}

type page struct {
	owner int
	cells [pageSize]*value
}

func (h *heap) get(slot int32) *value {
	if p := h.pageAt(slot / pageSize); p != nil {
		return p.cells[slot%pageSize]
	}
	return nil
}

func (h *heap) pageAt(i int32) *page {
	if i == h.lastAt {
		return h.last
	}
	return h.chapterAt(int(i / chapterSize)).pages[i%chapterSize]
}

func (h *heap) put(slot int32, v *value) {
	i, at := slot/pageSize, &h.last
	if i < h.lastAt {
		at = h.entry(i)
	} else {
		h.advance(i)
	}
	if *at == nil {
		*at = &page{owner: h.owner}
	} else if (*at).owner != h.owner {
		*at = &page{h.owner, (*at).cells}
	}
	(*at).cells[slot%pageSize] = v
}

// advance makes a later page the last.
func (h *heap) advance(i int32) {
	if i > h.lastAt {
		if h.last != nil {
			*h.entry(h.lastAt) = h.last
		}
		h.last, h.lastAt = nil, i
	}
}

// entry returns the place of a page in the trie, ready to be set.
func (h *heap) entry(index int32) **page {
	if h.shared {
		h.chapters, h.shared = slices.Clone(h.chapters), false
	}
	i := int(index / chapterSize)
	for len(h.chapters) <= i {
		h.chapters = append(h.chapters, nil)
	}
	if c := h.chapters[i]; c == nil {
		h.chapters[i] = &chapter{owner: h.owner}
	} else if c.owner != h.owner {
		h.chapters[i] = &chapter{h.owner, c.pages}
	}
	return &h.chapters[i].pages[index%chapterSize]
}

var (
	emptyChapter chapter
	emptyPage    page
)

func (h *heap) chapterAt(i int) *chapter {
	if i < len(h.chapters) && h.chapters[i] != nil {
		return h.chapters[i]
	}
	return &emptyChapter
}

// joinHeaps makes h stand for other as well.
func (e *evaluator) joinHeaps(h, other *heap) {
	h.advance(other.lastAt)
	for i := range max(len(h.chapters), len(other.chapters)) {
		ours, theirs := h.chapterAt(i), other.chapterAt(i)
		for j := 0; j < chapterSize && ours != theirs; j++ {
			if index := int32(i*chapterSize + j); index < other.lastAt && ours.pages[j] != theirs.pages[j] {
				e.joinPages(h, index, ours.pages[j], theirs.pages[j])
			}
		}
	}
	if p := h.pageAt(other.lastAt); p != other.last {
		e.joinPages(h, other.lastAt, p, other.last)
	}
	for i := other.lastAt + 1; i <= h.lastAt; i++ {
		e.joinPages(h, i, h.pageAt(i), nil)
	}
}

func (e *evaluator) joinPages(h *heap, index int32, p, q *page) {
	if p == nil {
		p = &emptyPage
	}
	if q == nil {
		q = &emptyPage
	}
	for k := range int32(pageSize) {
		a, b := p.cells[k], q.cells[k]
		if a == b {
			continue
		}
		// A new object that one side lacks was made on the other.
		slot := index*pageSize + k
		if obj := e.slots[slot]; obj.settled && a == nil {
			a = obj.base
		} else if obj.settled && b == nil {
			b = obj.base
		}
		if a != nil && b != nil {
			e.work += 1 + len(a.fields)
		}
		if v := join(a, b); v != p.cells[k] {
			h.put(slot, v)
		}
	}
}

func (e *evaluator) newObject(s *site, typ *typeInfo, content *value) *object {
	e.objects++
	obj := &object{id: e.objects, hash: s.hash(), typ: typ, made: e.ownSite(), born: e.steps}
	e.write(obj, content)
	return obj
}

func (e *evaluator) read(obj *object) *value {
	if obj.slot != 0 {
		if v := e.st.heap.get(obj.slot); v != nil {
			return v
		}
	}
	if obj.settled && obj.readBy != e.runs && e.root != nil {
		obj.readBy = e.runs
		e.root.reads = append(e.root.reads, obj)
	}
	return obj.base
}

func (e *evaluator) write(obj *object, v *value) {
	if obj.slot == 0 {
		obj.slot = int32(len(e.slots))
		e.slots = append(e.slots, obj)
	}
	e.st.heap.put(obj.slot, v)
	if !obj.settled && (e.trial == nil || obj.born >= e.trial.born) {
		obj.base = v
	}
}

// release forgets the slots from the given one on.
func (e *evaluator) release(from int) {
	for _, obj := range e.slots[from:] {
		obj.slot = 0
	}
	clear(e.slots[from:])
	e.slots = e.slots[:from]
}
