//reslint:package net/url

package url

import (
	"strings"

	"reslint/model"
)

type URL struct{ Scheme, Host, Path, RawQuery string }

func Parse(raw string) (*URL, error) {
	u := &URL{}
	u.Scheme, u.Host, u.Path, u.RawQuery = model.SplitURL(raw)
	return u, model.Local()
}

func ParseRequestURI(raw string) (*URL, error) { return Parse(raw) }

func JoinPath(base string, elems ...string) (string, error) {
	return strings.Join(append([]string{base}, elems...), "/"), model.Local()
}

func (u *URL) String() string   { return model.JoinURL(u.Scheme, u.Host, u.Path, u.RawQuery) }
func (u *URL) Hostname() string { return u.Host }
func (u *URL) Query() Values    { return Values{} }

func (u *URL) JoinPath(elems ...string) *URL {
	c := *u
	c.Path = strings.Join(append([]string{u.Path}, elems...), "/")
	return &c
}

func (u *URL) ResolveReference(ref *URL) *URL {
	c := *u
	c.Path, c.RawQuery = strings.Join([]string{strings.TrimSuffix(u.Path, "/"), ref.Path}, "/"), ref.RawQuery
	return &c
}

func (u *URL) Parse(raw string) (*URL, error) {
	ref, err := Parse(raw)
	return u.ResolveReference(ref), err
}

type Values map[string][]string

func (v Values) Set(key, value string) { v[key] = []string{value} }
func (v Values) Add(key, value string) { v[key] = []string{value} }
func (v Values) Encode() string        { return model.Encode(v) }

type Error struct {
	Op, URL string
	Err     error
}

func (e *Error) Error() string {
	return e.Op + " \"" + model.Unknown[string]() + "\": " + e.Err.Error()
}
func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Timeout() bool {
	t, ok := e.Err.(interface{ Timeout() bool })
	return ok && t.Timeout()
}

func (e *Error) Temporary() bool {
	t, ok := e.Err.(interface{ Temporary() bool })
	return ok && t.Temporary()
}
