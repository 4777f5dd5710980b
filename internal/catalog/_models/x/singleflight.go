//reslint:package golang.org/x/sync/singleflight

// Package singleflight runs the func that it is given.
package singleflight

import "reslint/model"

type Group struct{}

func (*Group) Do(_ string, f func() (any, error)) (any, error, bool) {
	v, err := f()
	return v, err, model.Unknown[bool]()
}
