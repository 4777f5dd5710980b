//reslint:package reslint/model/command

// Package command has what the models of command and settings libraries share.
package command

import (
	"context"

	"reslint/model"
)

// Arguments stands for what a framework gives to each action.
type Arguments struct{ Context context.Context }

// Running is the command that main has started. Actions are entry points of
// their own, so its context reaches them through here.
var Running = &Arguments{model.Unknown[context.Context]()}

// MaySet gives the command a context that only some actions get.
func MaySet(ctx context.Context) {
	if model.Unknown[bool]() {
		Running.Context = ctx
	}
}

var defaults = map[string]any{}

// Declare records the default of a setting, and returns the setting.
func Declare(name string, value any) any {
	if _, twice := defaults[name]; twice {
		defaults[name] = model.Unknown[any]()
	} else if model.Sure(name) {
		defaults[name] = value
	}
	return model.Setting(name, value)
}

// Get returns a setting, with its default if that was declared.
func Get(name string) any {
	if value, ok := defaults[name]; model.Sure(name) && model.Sure(ok) && ok {
		return model.Setting(name, value)
	}
	return model.Setting(name, model.Unknown[any]())
}
