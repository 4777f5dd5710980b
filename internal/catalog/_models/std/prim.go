//reslint:package reslint/model/prim

// Package prim has what the models need that package model itself imports.
package prim

// Arm makes a channel a timer's.
func Arm(ch any, nanoseconds int64)

// Assign sets *target to err, if its type allows.
func Assign(err error, target any) bool

// Known is model.Known.
func Known(v any) bool

// Mix is model.Mix.
func Mix[T any](a T, b any) T

// Lists reports whether an error's Unwrap gives a list.
func Lists(err error) bool

// Replaying is model.Replaying.
func Replaying() bool

// As is model.As.
func As[T any](v any) T

// Unknown is model.Unknown.
func Unknown[T any]() T

// Own reports whether the user's code made an error, or declares the type that a pointer leads to.
func Own(v any) bool

// Sure is model.Sure.
func Sure(v any) bool
