package callpath

import (
	"regexp"
	"strings"
)

// Host returns the host and port of a call's target, which may be a {name}.
func (c *Call) Host() string {
	host, _ := c.split()
	return host
}

// URLPath returns the path of a call's target, without the query.
func (c *Call) URLPath() string {
	_, path := c.split()
	return path
}

func (c *Call) split() (host, path string) {
	target, _, _ := strings.Cut(c.Target, "?")
	if scheme, rest, ok := strings.Cut(target, "://"); ok && !strings.Contains(scheme, "/") {
		target = strings.TrimLeft(rest, "/")
	} else if end := strings.IndexByte(target, '}'); strings.HasPrefix(target, "{") && end > 0 && c.Protocol == HTTP {
		return target[:end+1], target[end+1:]
	}
	if at := pathHole.FindStringIndex(target); at != nil && !strings.Contains(target[:at[0]], "/") {
		return target[:at[0]], target[at[0]:]
	}
	if i := strings.IndexByte(target, '/'); i >= 0 {
		return target[:i], target[i:]
	}
	return target, ""
}

var (
	plainHost = regexp.MustCompile(`^[\w.-]+(:\d+)?$`)
	hole      = regexp.MustCompile(`\{[^}]*\}`)
	pathHole  = regexp.MustCompile(`\{(URL\.Path|Request\.RequestURI)\}`) // these begin with a slash
	holes     = regexp.MustCompile(`(\{[^}]*\}){2,}`)
	owner     = regexp.MustCompile(`\{[A-Za-z]\w*\.([A-Z_a-z]\w*)\}`) // the type of a field means little to a reader
	tidy      = strings.NewReplacer("//", "/", "/./", "/", "{{}}", "{}", "{-", "{", "{$", "{")
)

// Place returns as much of the target as helps a reader, or "".
func (c *Call) Place() string {
	host, path := c.split()
	path = holes.ReplaceAllString(owner.ReplaceAllString(tidy.Replace(path), "{$1}"), "{}")
	if rest, ok := strings.CutSuffix(path, "{}"); ok && !strings.HasSuffix(rest, "/") {
		path = rest // most likely a query
	}
	if plainHost.MatchString(host) {
		return host + path
	}
	if known := strings.Index(path, "/"); known >= 0 && strings.Trim(hole.ReplaceAllString(path[known:], ""), "/") != "" {
		return path[known:]
	}
	return ""
}
