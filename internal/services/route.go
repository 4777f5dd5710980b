package services

import (
	"net/http"
	"slices"
	"strings"
)

// bestRoute returns the most specific pattern that matches a request. It knows
// the patterns of net/http, and the wildcards of other routers.
func bestRoute(patterns []string, method, path string) (route string, ok bool) {
	if strings.HasPrefix(strings.TrimPrefix(path, "/"), "{") && strings.Count(path, "/") <= 1 {
		return "", false // all of the path is out of sight
	}
	var best []int
	for _, pattern := range patterns {
		if rank := match(pattern, method, path); slices.Compare(rank, best) > 0 {
			route, best = pattern, rank
		}
	}
	return route, best != nil
}

// How closely one segment of a pattern matches, from the loosest.
const (
	rest = iota
	wildcard
	literal
)

// match ranks each segment of a pattern and then its method. It returns nil if
// the request does not match.
func match(pattern, method, path string) (rank []int) {
	verb, tail, hasVerb := strings.Cut(pattern, " ")
	verbRank := wildcard
	if hasVerb {
		if verb != method && (verb != http.MethodGet || method != http.MethodHead) {
			return nil
		}
		pattern, verbRank = tail, literal
	}
	want, have := segments(pattern), segments(path)
	for i, w := range want {
		switch last := i == len(want)-1; {
		case i == len(have):
			return nil
		case last && (w == "" || strings.HasPrefix(w, "*") || strings.HasSuffix(w, "...}")):
			return append(rank, rest, verbRank)
		case w == "{$}" && have[i] == "", w == have[i] && !strings.Contains(w, "{"):
			rank = append(rank, literal)
		case w != "{$}" && have[i] != "" && (strings.HasPrefix(w, "{") || strings.HasPrefix(w, ":")):
			rank = append(rank, wildcard)
		default:
			return nil
		}
	}
	if len(have) > len(want) {
		return nil
	}
	return append(rank, verbRank)
}

func segments(path string) []string { return strings.Split(strings.TrimPrefix(path, "/"), "/") }
