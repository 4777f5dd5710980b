//reslint:package github.com/panjf2000/ants/v2

// Package ants runs tasks on so many workers. A size of 0 or less, and the
// package's own pool, have no limit to speak of.
package ants

import "reslint/model"

type Pool struct {
	size int
	work func(any)
}

func NewPool(size int) (*Pool, error) { return &Pool{size: size}, model.Local() }
func NewPoolWithFunc(size int, work func(any)) (*Pool, error) {
	return &Pool{size, work}, model.Local()
}
func Submit(task func()) error { return (&Pool{}).Submit(task) }

func (p *Pool) Invoke(arg any) error { return p.Submit(func() { p.work(arg) }) }

func (p *Pool) Submit(task func()) error {
	if !model.Sure(p.size) || p.size > 0 {
		model.Gate(p.size)
	}
	go task()
	return model.Local()
}
