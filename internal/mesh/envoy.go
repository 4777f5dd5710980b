package mesh

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const envoyTimeout = 15 * time.Second

type listener struct {
	Address          struct{ SocketAddress struct{ PortValue string } }
	TrafficDirection string
}

type virtualHost struct {
	Domains     []hostname
	Routes      []placed[envoyRoute]
	RetryPolicy *placed[envoyRetries]
}

type envoyRoute struct {
	Match envoyMatch
	Route *struct {
		Cluster     string
		Timeout     *placed[duration]
		RetryPolicy *placed[envoyRetries]
	}
}

type envoyMatch struct {
	Prefix, Path, PathSeparatedPrefix *string
	SafeRegex                         struct{ Regex *pattern }
	CaseSensitive                     *bool
	Headers                           []headerMatch
	GRPC                              *struct{}
	Others                            map[string]yaml.Node `yaml:",inline"`
}

type headerMatch struct {
	Name        string
	StringMatch *stringMatch
	ExactMatch  *string
	InvertMatch bool
}

type envoyRetries struct {
	RetryOn                 string
	NumRetries              *placed[count]
	PerTryTimeout           placed[duration]
	RetriableStatusCodes    []string
	RetriableRequestHeaders []headerMatch
	RetryBackOff            struct{ BaseInterval, MaxInterval duration }
}

func (v *virtualHost) table(in *document, on listener) table {
	var t table
	var clusters []string
	for _, r := range v.Routes {
		ro := route{pos: in.pos(r.at), match: r.value.Match.matcher(), timeout: limit{envoyTimeout, in.pos(r.at), false}}
		if action := r.value.Route; action != nil {
			clusters = append(clusters, action.Cluster)
			if action.Timeout != nil {
				ro.timeout = limit{action.Timeout.value.Duration, in.pos(action.Timeout.at), true}
			}
			if retries := cmp.Or(action.RetryPolicy, v.RetryPolicy); retries != nil {
				ro.retry = retries.value.policy(in, retries.at)
			}
		}
		t.routes = append(t.routes, ro)
	}
	t.rank = func(r request) (rank int) {
		for _, domain := range v.Domains {
			host, port := SplitHost(string(domain))
			switch name, _, _ := service(r.host); {
			case port != "" && port != "*" && port != r.port:
			case host == "*" && !on.takes(r) && !slices.Contains(clusters, name):
			case host == r.host:
				rank = max(rank, exact+1+len(port))
			case (inCluster(host) && inCluster(r.host) || strings.Contains(host+r.host, ".svc")) && SameService(host, r.host):
				rank = max(rank, exact)
			default:
				rank = max(rank, wildcardRank(host, r.host))
			}
		}
		return rank
	}
	return t
}

// takes reports whether a call goes through a listener. Most that serve any
// domain stand in front of one service, and see no other's calls.
func (l listener) takes(r request) bool {
	port := l.Address.SocketAddress.PortValue
	return port == "" || port == r.port || l.TrafficDirection == "OUTBOUND"
}

func (m envoyMatch) matcher() matcher {
	path := stringMatch{Exact: m.Path, Prefix: m.Prefix, SafeRegex: m.SafeRegex, IgnoreCase: m.CaseSensitive != nil && !*m.CaseSensitive}
	all := []matcher{path.onPath, unseen(m.Others)}
	if prefix := m.PathSeparatedPrefix; prefix != nil {
		below := path
		path.Exact, below.Prefix = prefix, new(*prefix+"/")
		all = append(all, anyOf(path.onPath, below.onPath))
	}
	if m.GRPC != nil {
		all = append(all, func(r request) verdict { return verdictOf(r.grpc) })
	}
	for _, h := range m.Headers {
		all = append(all, h.test)
	}
	return allOf(all...)
}

func (h headerMatch) test(r request) verdict {
	if h.Name != ":method" || h.StringMatch == nil && h.ExactMatch == nil {
		return maybe
	}
	v := cmp.Or(h.StringMatch, &stringMatch{Exact: h.ExactMatch}).onMethod(r)
	if h.InvertMatch {
		return yes - v
	}
	return v
}

func (r *envoyRetries) policy(in *document, at position) *policy {
	pol := &policy{
		name: "Envoy", pos: in.pos(at), retries: 1, on: conditions(r.RetryOn),
		perTry: limit{r.PerTryTimeout.value.Duration, in.pos(r.PerTryTimeout.at), true},
		base:   r.RetryBackOff.BaseInterval.Duration, capped: r.RetryBackOff.MaxInterval.Duration,
	}
	if n := r.NumRetries; n != nil {
		pol.retries, pol.pos, pol.chosen = int(n.value), in.pos(n.at), true
	}
	if slices.Contains(pol.on, "retriable-status-codes") {
		pol.on = append(pol.on, r.RetriableStatusCodes...)
	}
	var headers []matcher
	for _, h := range r.RetriableRequestHeaders {
		headers = append(headers, h.test)
	}
	pol.only = anyOf(headers...)
	return pol
}
