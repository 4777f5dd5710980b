//reslint:package maps golang.org/x/exp/maps

package maps

func Copy[K comparable, V any](dst, src map[K]V) {
	for k, v := range src {
		dst[k] = v
	}
}

func Clone[K comparable, V any](m map[K]V) map[K]V {
	c := map[K]V{}
	Copy(c, m)
	return c
}
