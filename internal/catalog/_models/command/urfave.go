//reslint:package github.com/urfave/cli github.com/urfave/cli/v[23]

// Package cli gives each action the context that main runs it with, and knows the defaults of flags.
package cli

import (
	"context"
	"strings"

	"reslint/model"
	"reslint/model/command"
)

type FlagBase struct {
	Name        string
	Value       any
	Destination *any
}

type (
	IntFlag      FlagBase
	Int64Flag    FlagBase
	UintFlag     FlagBase
	DurationFlag FlagBase
	BoolFlag     FlagBase
)

type Command struct {
	Flags                 []any
	Commands, Subcommands []*Command
	Before                func(context.Context, *Command) (context.Context, error)
}

type App Command

func NewApp() *App { return &App{} }

func (a *App) Run(args []string) error { return a.RunContext(context.Background(), args) }

func (a *App) RunContext(ctx context.Context, args []string) error {
	return (*Command)(a).Run(ctx, args)
}

func (c *Command) Run(ctx context.Context, _ []string) error {
	command.Running.Context = ctx
	c.prepare(ctx)
	model.Escape(c)
	return model.Local()
}

func (c *Command) prepare(ctx context.Context) {
	for _, flag := range c.Flags {
		f := model.As[*FlagBase](flag)
		setting := command.Declare("-"+f.Name, f.Value)
		if model.Known(f.Destination) && f.Destination != nil {
			*f.Destination = setting
		}
	}
	if strings.HasSuffix(model.Package(), "/v3") && model.Known(c.Before) && c.Before != nil {
		if next, _ := c.Before(ctx, c); !model.Sure(next) || next != nil {
			command.MaySet(next)
		}
	}
	for _, sub := range append(c.Commands, c.Subcommands...) {
		if model.Known(sub) {
			sub.prepare(ctx)
		}
	}
}

type Context struct{}

func (*Context) Int(name string) any      { return command.Get("-" + name) }
func (*Context) Int64(name string) any    { return command.Get("-" + name) }
func (*Context) Uint(name string) any     { return command.Get("-" + name) }
func (*Context) Duration(name string) any { return command.Get("-" + name) }
func (*Command) Int(name string) any      { return command.Get("-" + name) }
func (*Command) Int64(name string) any    { return command.Get("-" + name) }
func (*Command) Uint(name string) any     { return command.Get("-" + name) }
func (*Command) Duration(name string) any { return command.Get("-" + name) }
