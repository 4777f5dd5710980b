//reslint:package github.com/spf13/viper

// Package viper gives a number the default that SetDefault declares for it.
package viper

import (
	"reslint/model"
	"reslint/model/command"
)

func SetDefault(key string, value any) { command.Declare(key, model.As[any](value)) }
func GetInt(key string) any            { return command.Get(key) }
func GetInt64(key string) any          { return command.Get(key) }
func GetUint(key string) any           { return command.Get(key) }

type Viper struct{}

func (*Viper) SetDefault(key string, value any) { SetDefault(key, value) }
func (*Viper) GetInt(key string) any            { return command.Get(key) }
func (*Viper) GetInt64(key string) any          { return command.Get(key) }
func (*Viper) GetUint(key string) any           { return command.Get(key) }
