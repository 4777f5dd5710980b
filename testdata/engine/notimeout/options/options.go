// Package options applies functional options in order.
package options

import (
	"net/http"
	"time"

	"example.com/engine/remote"
)

type mailer struct{ http *http.Client }

type option func(*mailer)

func timeout(d time.Duration) option { return func(m *mailer) { m.http.Timeout = d } }

func client(c *http.Client) option { return func(m *mailer) { m.http = c } }

func newMailer(options ...option) *mailer {
	m := &mailer{http: &http.Client{Timeout: time.Minute}}
	for _, apply := range options {
		apply(m)
	}
	return m
}

func (m *mailer) quota() error { return remote.Check(m.http.Get("https://mail.example/quota")) }

func Default() error { return newMailer().quota() }

func TimeoutLast() error { return newMailer(client(&http.Client{}), timeout(time.Second)).quota() }

func TimeoutLost() error {
	return newMailer(timeout(time.Second), client(&http.Client{})).quota() // want notimeout
}
