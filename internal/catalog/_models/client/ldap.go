//reslint:package github.com/go-ldap/ldap/v3

// Package ldap dials within 60s. A request is one attempt, and has no timeout until SetTimeout.
package ldap

import (
	"context"
	"net"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

var DefaultTimeout = 60 * time.Second

type Conn struct {
	address string
	timeout time.Duration
	unsure  bool
}

type option func(**net.Dialer)

func DialWithDialer(d *net.Dialer) option           { return func(chosen **net.Dialer) { *chosen = d } }
func DialWithTLSDialer(_ any, d *net.Dialer) option { return DialWithDialer(d) }
func DialWithTLSConfig() option                     { return func(**net.Dialer) {} }

func DialURL(url string, opts ...option) (*Conn, error) {
	dialer := &net.Dialer{Timeout: DefaultTimeout}
	for _, set := range opts {
		if model.Known(set) {
			set(&dialer)
		}
	}
	if scheme, _, _, _ := model.SplitURL(url); model.Sure(scheme) && scheme == "ldapi" {
		return NewConn(), model.Local()
	}
	_, err := dialer.Dial("tcp", url)
	return &Conn{address: url}, sdk.Conceal(err)
}

func Dial(_, address string) (*Conn, error)    { return DialURL(address) }
func DialTLS(_, address string) (*Conn, error) { return DialURL(address) }

// NewConn is given a connection, which may have a deadline.
func NewConn() *Conn { return &Conn{address: model.Unknown[string](), unsure: true} }

func (c *Conn) SetTimeout(d time.Duration) { c.timeout = d }

// Close ends the requests in flight, so one that comes first is another goroutine's way to give up.
func (c *Conn) Close() error {
	c.unsure = true
	return model.Local()
}

const requests = " Add Compare Del DirSync Extended Modify ModifyDN ModifyWithResult PasswordModify Search SearchWithPaging StartTLS WhoAmI "

func (c *Conn) ANY(op model.Op) (any, error) {
	if !op.Fails || !sdk.Is(op.Name, requests) && !strings.Contains(op.Name, "Bind") {
		return sdk.Other(op)
	}
	ctx := context.Background()
	if !model.Sure(c.unsure) || c.unsure {
		ctx = model.Unknown[context.Context]()
	}
	return nil, sdk.Conceal(model.Do(model.Call{
		Ctx: model.Limit(ctx, c.timeout, c), Protocol: "ldap",
		Method: op.Name, Target: c.address + "?" + model.Mix("", op.Args), Unsure: c.unsure,
	}))
}

func ANY(op model.Op) (any, error) {
	if op.Type == "Client" {
		return NewConn().ANY(op)
	}
	return sdk.Other(op)
}
