//reslint:package slices golang.org/x/exp/slices

package slices

func Clone[E any](s []E) []E { return s }
func Clip[E any](s []E) []E  { return s }

func Concat[E any](lists ...[]E) []E {
	var all []E
	for _, s := range lists {
		all = append(all, s...)
	}
	return all
}

func Chunk[E any](s []E, n int) func(func([]E) bool) {
	return func(yield func([]E) bool) {
		for i := 0; i < len(s) && yield(s[i:min(i+n, len(s))]); i += n {
			_ = s[i] // it is a loop over items
		}
	}
}

func Contains[E comparable](s []E, v E) bool {
	for _, e := range s {
		if e == v {
			return true
		}
	}
	return false
}

func ContainsFunc[E any](s []E, f func(E) bool) bool {
	for _, e := range s {
		if f(e) {
			return true
		}
	}
	return false
}

func Values[E any](s []E) func(func(E) bool) {
	return func(yield func(E) bool) {
		for _, e := range s {
			if !yield(e) {
				return
			}
		}
	}
}

func Backward[E any](s []E) func(func(int, E) bool) {
	return func(yield func(int, E) bool) {
		for i := range s {
			if at := len(s) - 1 - i; !yield(at, s[at]) {
				return
			}
			_ = s[i] // it is a loop over items
		}
	}
}
