package resmap

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

// host returns a call's host without credentials, or "" if the code shows
// nothing of it. A connection string is left out whole, as it may hold a password.
func host(c *callpath.Call) string {
	host := c.Host()
	host = host[strings.LastIndexByte(host, '@')+1:]
	if c.Protocol == callpath.SDK {
		host, _, _ = strings.Cut(host, "{")
	}
	if strings.Trim(host, "{}:.") == "" || strings.ContainsAny(host, "= ") {
		return ""
	}
	return host
}

func target(c *callpath.Call) string {
	if c.Protocol != callpath.HTTP {
		return host(c)
	}
	return cmp.Or(host(c), "{}") + holes.ReplaceAllString(c.URLPath(), "{$1}")
}

// holes finds a run of unknown parts, and the last word of the first one's name.
var holes = regexp.MustCompile(`\{(?:[^{}]*\.)?([^{}.]*)\}(?:\{[^{}]*\})*`)

// dependency names the other process as well as the code allows: by its host,
// its gRPC service, the setting that holds its host, or the package that calls it.
func dependency(p *callpath.Path) string {
	host := host(&p.Call)
	pkg, _ := ir.Split(p.Func)
	switch service, _, named := strings.Cut(strings.TrimPrefix(p.Method, "/"), "/"); {
	case host != "" && !strings.HasPrefix(host, "{"):
		return host
	case p.Protocol == callpath.GRPC && named:
		return service
	case strings.ContainsAny(host, ".$-"): // a field, variable or flag
		return host
	case p.Protocol != callpath.HTTP && p.Protocol != callpath.Dial:
		host = string(p.Protocol)
	}
	return cmp.Or(host, "unknown host") + " in " + ir.PackageName(pkg)
}

func entryName(e callpath.Entry) string {
	if e.Route == "" {
		return ir.Short(e.Func)
	}
	return ir.PackageName(e.Service()) + " " + e.Route
}

func callName(c *callpath.Call) string {
	path := strings.TrimPrefix(target(c), cmp.Or(host(c), "{}"))
	switch {
	case c.Protocol == callpath.HTTP && (c.Method != "" || strings.Trim(path, "/{}") != ""):
		return strings.TrimSpace(c.Method + " " + path)
	case c.Protocol == callpath.GRPC && strings.Contains(c.Method, "/"):
		return c.Method[strings.LastIndexByte(c.Method, '/')+1:]
	}
	return ir.Short(c.Callee)
}

// method leaves out the marks by which models tell one query from another.
func method(c *callpath.Call) string {
	name, _, _ := strings.Cut(c.Method, "{")
	return name
}
