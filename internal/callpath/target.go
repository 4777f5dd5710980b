package callpath

import "strings"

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
	if i := strings.IndexByte(target, '/'); i >= 0 {
		return target[:i], target[i:]
	}
	return target, ""
}

// Place returns as much of the target as helps a reader, or "".
func (c *Call) Place() string {
	host, path := c.split()
	for strings.Contains(path, "{}{}") {
		path = strings.ReplaceAll(path, "{}{}", "{}")
	}
	path = strings.ReplaceAll(path, "//", "/")
	if strings.Contains(host, "{") {
		host = ""
	}
	if known := strings.Index(path, "/"); host == "" && (known < 0 || strings.Trim(path[known:], "/{}") == "") {
		return ""
	} else if host == "" {
		return path[known:]
	}
	return host + path
}
