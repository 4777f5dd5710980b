//reslint:package github.com/spf13/cobra

// Package cobra gives each command the context that main executes it with, or else Background.
package cobra

import (
	"context"

	"reslint/model"
	"reslint/model/command"
)

type Command struct{}

var started = new(bool)

func (c *Command) Context() context.Context { return command.Running.Context }

func (c *Command) SetContext(ctx context.Context) {
	if *started {
		command.MaySet(ctx)
		return
	}
	*started, command.Running.Context = true, ctx
}

func (c *Command) Execute() error {
	if !*started {
		c.SetContext(context.Background())
	}
	model.Escape(c)
	return model.Local()
}

func (c *Command) ExecuteContext(ctx context.Context) error {
	c.SetContext(ctx)
	return c.Execute()
}

func (c *Command) ExecuteC() (*Command, error) { return c, c.Execute() }

func (c *Command) ExecuteContextC(ctx context.Context) (*Command, error) {
	return c, c.ExecuteContext(ctx)
}
