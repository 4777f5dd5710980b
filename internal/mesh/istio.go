package mesh

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/ir"
)

// istio is what the manifests say about an Istio mesh as a whole.
type istio struct {
	pos      ir.Pos  // the first sign that there is one
	retry    *policy // its defaultHttpRetryPolicy, or nil
	virtual  []virtualService
	services []knownService
}

type metadata struct{ Name, Namespace string }

type virtualService struct {
	Metadata metadata
	Spec     struct {
		Hosts    []hostname
		Gateways []string
		HTTP     []placed[istioRoute]
	}
	in *document
}

type istioRoute struct {
	Match    []istioMatch
	Route    []yaml.Node
	Delegate *metadata
	Timeout  *placed[duration]
	Retries  *istioRetries
}

type istioMatch struct {
	Name, StatPrefix string // no conditions
	URI, Method      stringMatch
	IgnoreURICase    bool
	Port             string
	Gateways         []string
	Others           map[string]yaml.Node `yaml:",inline"`
}

type istioRetries struct {
	Attempts      placed[count]
	PerTryTimeout placed[duration]
	RetryOn       string
	Backoff       duration
}

// knownService is a Service or a ServiceEntry: a host that the sidecars route to.
type knownService struct {
	Metadata metadata
	Spec     struct {
		Hosts []hostname
		Ports []struct{ Name, Port, Number, Protocol, AppProtocol string }
	}
	pos ir.Pos
}

const istioRetryOn = "connect-failure,refused-stream,unavailable,cancelled"

func (r *istioRetries) policy(in *document) *policy {
	if r.Attempts.value == 0 { // Istio then drops the whole policy, its timeout too
		return &policy{}
	}
	return &policy{
		name: "Istio", pos: in.pos(r.Attempts.at), retries: int(r.Attempts.value), chosen: true,
		on: conditions(cmp.Or(r.RetryOn, istioRetryOn)), base: r.Backoff.Duration,
		perTry: limit{r.PerTryTimeout.value.Duration, in.pos(r.PerTryTimeout.at), true},
	}
}

// defaultPolicy is for a route that has none. The built-in one is in no
// manifest, so it cites the place that leaves it in force.
func (is *istio) defaultPolicy(pos ir.Pos) *policy {
	return cmp.Or(is.retry, &policy{name: "Istio's default policy", pos: pos, retries: 2, on: conditions(istioRetryOn)})
}

// hostRank ranks a host against the one in a manifest, where a name with no dot
// is a service in the manifest's namespace.
func hostRank(pattern hostname, namespace, host string) int {
	full := strings.ToLower(string(pattern))
	switch name, space, isService := service(host); {
	case strings.Contains(full, "*"):
		if isService && space != "" && strings.Contains(full, ".svc.") {
			host = name + "." + space + full[strings.Index(full, ".svc."):]
		}
		return wildcardRank(full, host)
	case !strings.Contains(full, "."):
		if isService && name == full && (space == "" || space == namespace || namespace == "") {
			return exact
		}
	case full == host || strings.Contains(full, ".svc") && SameService(full, host):
		return exact
	}
	return 0
}

// inCluster reports whether a name can only be a Kubernetes service's. One of
// two labels may as well be a domain on the internet.
func inCluster(host string) bool {
	_, space, ok := service(host)
	return ok && (space == "" || strings.Count(host, ".") > 1) && host != "localhost" && net.ParseIP(host) == nil
}

func (is *istio) tables() (tables []table) {
	for _, vs := range is.virtual {
		if len(vs.Spec.HTTP) == 0 {
			continue
		}
		tables = append(tables, table{
			routes: is.routes(vs),
			rank: func(r request) (rank int) {
				if !forSidecars(vs.Spec.Gateways) || is.opaque(r) {
					return 0
				}
				for _, h := range vs.Spec.Hosts {
					rank = max(rank, hostRank(h, vs.Metadata.Namespace, r.host))
				}
				return rank
			},
		})
	}
	return tables
}

func forSidecars(gateways []string) bool {
	return len(gateways) == 0 || slices.Contains(gateways, "mesh")
}

func (is *istio) routes(vs virtualService) (routes []route) {
	for _, h := range vs.Spec.HTTP {
		root := route{pos: vs.in.pos(h.at), retry: is.defaultPolicy(vs.in.pos(h.at)), match: always(yes)}
		root = h.value.refine(root, vs.in)
		to := h.value.Delegate
		if to == nil {
			routes = append(routes, root)
			continue
		}
		i := slices.IndexFunc(is.virtual, func(d virtualService) bool {
			return d.Metadata.Name == to.Name && len(d.Spec.Hosts) == 0 &&
				(d.Metadata.Namespace == "" || d.Metadata.Namespace == cmp.Or(to.Namespace, vs.Metadata.Namespace))
		})
		if i < 0 {
			routes = append(routes, route{match: root.match, hidden: true})
			continue
		}
		for _, d := range is.virtual[i].Spec.HTTP {
			routes = append(routes, d.value.refine(root, is.virtual[i].in))
		}
	}
	return routes
}

// refine narrows a route by h's matches, and replaces what h sets.
func (h *istioRoute) refine(ro route, in *document) route {
	var matches []matcher
	for _, m := range h.Match {
		matches = append(matches, m.matcher())
	}
	ro.match = allOf(ro.match, anyOf(matches...))
	if h.Timeout != nil {
		ro.timeout = limit{h.Timeout.value.Duration, in.pos(h.Timeout.at), true}
	}
	if h.Retries != nil {
		ro.retry = h.Retries.policy(in)
	}
	if h.Route == nil && h.Delegate == nil { // the proxy redirects, or replies itself
		ro.retry = nil
	}
	return ro
}

func (m istioMatch) matcher() matcher {
	m.URI.IgnoreCase = m.IgnoreURICase
	return allOf(m.URI.onPath, m.Method.onMethod, onPort(m.Port), always(verdictOf(forSidecars(m.Gateways))), unseen(m.Others))
}

// defaultTable is for a host in the mesh that no VirtualService names.
func (is *istio) defaultTable(r request) []table {
	pos := is.pos
	if known := is.service(r); known != nil {
		pos = known.pos
	} else if !inCluster(r.host) {
		return nil
	}
	if !is.pos.IsValid() || is.opaque(r) {
		return nil
	}
	return []table{{routes: []route{{match: always(yes), retry: is.defaultPolicy(pos)}}}}
}

func (is *istio) service(r request) *knownService {
	for i, s := range is.services {
		hosts := s.Spec.Hosts
		if hosts == nil {
			hosts = []hostname{hostname(s.Metadata.Name)}
		}
		if slices.ContainsFunc(hosts, func(h hostname) bool { return hostRank(h, s.Metadata.Namespace, r.host) > 0 }) {
			return &is.services[i]
		}
	}
	return nil
}

// opaque reports whether a port is declared as one whose requests are not read.
func (is *istio) opaque(r request) bool {
	if s := is.service(r); s != nil {
		for _, p := range s.Spec.Ports {
			declared := cmp.Or(p.AppProtocol, p.Name)
			if s.Spec.Hosts != nil {
				declared = p.Protocol
			}
			protocol, _, _ := strings.Cut(strings.ToLower(declared), "-")
			if cmp.Or(p.Port, p.Number) == r.port {
				return protocol == "tcp" || protocol == "tls" || protocol == "https"
			}
		}
	}
	return false
}
