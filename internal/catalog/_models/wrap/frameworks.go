//reslint:package github.com/labstack/echo github.com/labstack/echo/v[0-9] github.com/gofiber/fiber/v[0-9]

// Package frameworks gives a handler of echo or fiber the context of its inbound
// request. Those of net/http, chi and gin need no model.
package frameworks

import (
	"context"
	"net/http"
)

type Context struct{ request *http.Request }

func (c *Context) Request() *http.Request     { return c.request }
func (c *Context) SetRequest(r *http.Request) { c.request = r }

type Ctx struct{ request *http.Request }

func (c *Ctx) Context() context.Context           { return c.request.Context() }
func (c *Ctx) UserContext() context.Context       { return c.Context() }
func (c *Ctx) SetContext(ctx context.Context)     { c.request = c.request.WithContext(ctx) }
func (c *Ctx) SetUserContext(ctx context.Context) { c.SetContext(ctx) }
