package mesh

import (
	"cmp"
	"net"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
)

// A request is a call as a proxy sees it. In its texts, each part that the code
// does not show is a {name}.
type request struct {
	host, port   string
	method, path string
	grpc         bool
}

const hole = "{}"

// requestOf reports false for a call that a proxy cannot read, or whose host is
// not known.
func requestOf(p *callpath.Path) (request, bool) {
	r := request{method: cmp.Or(p.Method, hole), path: cmp.Or(p.URLPath(), "/")}
	r.host, r.port = SplitHost(p.Host())
	switch {
	case r.host == "" || strings.Contains(r.host, "{"):
		return r, false
	case p.Protocol == callpath.GRPC && strings.HasPrefix(p.Method, "/"):
		r.method, r.path, r.grpc, r.port = "POST", p.Method, true, cmp.Or(r.port, "443")
		return r, r.port != "443"
	}
	r.port = cmp.Or(r.port, "80")
	return r, p.Protocol == callpath.HTTP && strings.HasPrefix(strings.ToLower(p.Target), "http://")
}

// SplitHost returns the name in an address, in lower case, and the port if it has one.
func SplitHost(address string) (host, port string) {
	address = address[strings.LastIndexByte(address, '@')+1:]
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host = address
	}
	return strings.ToLower(strings.TrimSuffix(host, ".")), port
}

// service splits a name of the form service[.namespace[.svc[.domain]]].
func service(host string) (name, namespace string, ok bool) {
	labels := append(strings.Split(host, "."), "")
	return labels[0], labels[1], len(labels) <= 3 || labels[2] == "svc"
}

// SameService reports whether two hosts are one, or are a Kubernetes service
// and a shorter form of its name.
func SameService(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	_, _, ok := service(b)
	return a == b || ok && strings.HasPrefix(b, a+".")
}

// exact ranks above any wildcard, whose rank is its length.
const exact = 1000

// wildcardRank ranks a host against a pattern with a star at one end.
func wildcardRank(pattern, host string) int {
	before, after, ok := strings.Cut(pattern, "*")
	switch {
	case !ok || len(host) < len(pattern) || !strings.HasPrefix(host, before) || !strings.HasSuffix(host, after):
		return 0
	case after != "": // suffixes go before prefixes
		return exact/2 + len(pattern)
	}
	return len(pattern)
}

// A verdict says whether a request matches.
type verdict uint8

const (
	no verdict = iota
	maybe
	yes
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

type matcher func(request) verdict

func always(v verdict) matcher { return func(request) verdict { return v } }

func allOf(matchers ...matcher) matcher {
	return func(r request) verdict {
		v := yes
		for _, m := range matchers {
			v = min(v, m(r))
		}
		return v
	}
}

// anyOf holds if it is given nothing, as an empty list of matches does.
func anyOf(matchers ...matcher) matcher {
	return func(r request) verdict {
		v := verdictOf(len(matchers) == 0)
		for _, m := range matchers {
			v = max(v, m(r))
		}
		return v
	}
}

// stringMatch is a test of text, in Istio's spelling or in Envoy's.
type stringMatch struct {
	Exact, Prefix    *string
	Regex            *pattern
	SafeRegex        struct{ Regex *pattern }
	Suffix, Contains *string
	IgnoreCase       bool
}

func (s stringMatch) test(text string) verdict {
	fold := func(s string) string { return s }
	if s.IgnoreCase {
		fold = strings.ToLower
	}
	known, _, open := strings.Cut(text, "{")
	switch regex := cmp.Or(s.Regex, s.SafeRegex.Regex); {
	case regex != nil && !open:
		return verdictOf(regex.MatchString(text))
	case regex != nil:
		if start := regex.start; !strings.HasPrefix(known, start) && !strings.HasPrefix(start, known) {
			return no
		}
		return maybe
	case s.Exact != nil && !open:
		return verdictOf(fold(text) == fold(*s.Exact))
	case s.Prefix != nil && strings.HasPrefix(fold(known), fold(*s.Prefix)):
		return yes
	case s.Exact != nil || s.Prefix != nil:
		return min(maybe, verdictOf(open && strings.HasPrefix(fold(*cmp.Or(s.Exact, s.Prefix)), fold(known))))
	case s.Suffix != nil || s.Contains != nil:
		return maybe
	}
	return yes
}

func (s stringMatch) onPath(r request) verdict   { return s.test(r.path) }
func (s stringMatch) onMethod(r request) verdict { return s.test(r.method) }

func onPort(port string) matcher {
	return func(r request) verdict {
		if port != "" && strings.Contains(r.port, "{") {
			return maybe
		}
		return verdictOf(port == "" || port == r.port)
	}
}

// unseen is for the conditions on what a call path does not hold, such as headers.
func unseen[T any](conditions map[string]T) matcher {
	if len(conditions) > 0 {
		return always(maybe)
	}
	return always(yes)
}
