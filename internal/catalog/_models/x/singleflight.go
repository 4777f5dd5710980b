//reslint:package golang.org/x/sync/singleflight

package singleflight

import "reslint/model"

type Group struct{}

func (*Group) Do(_ string, f func() (any, error)) (any, error, bool) {
	v, err := f()
	return v, err, model.Unknown[bool]()
}
