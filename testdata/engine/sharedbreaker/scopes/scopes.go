// Package scopes gives its breakers too much to guard, or just enough.
package scopes

import (
	"context"
	"database/sql"
	"errors"
	"log"

	"example.com/engine/circuit"
	"example.com/engine/remote"
)

func guarded(b *circuit.Breaker, url string) error {
	return b.Do(func() error { return remote.Get(url) })
}

var outbound = circuit.New(5) // want sharedbreaker `tax.example`

func Tax() error { return guarded(outbound, "https://tax.example/rates") }

func Ads() error { return guarded(outbound, "https://ads.example/banner") }

var storage = circuit.New(5) // want sharedbreaker `the database`

func Row(ctx context.Context, db *sql.DB) error {
	return storage.Do(func() error { return db.PingContext(ctx) })
}

func Blob() error { return guarded(storage, "https://blobs.example/logo") }

var hooks = circuit.New(5) // want sharedbreaker `come from data`

type Subscriber struct{ URL string }

func Notify(subscribers []Subscriber) {
	for _, s := range subscribers {
		log.Print(guarded(hooks, s.URL))
	}
}

var erp = circuit.New(5) // want sharedbreaker?

func Invoices() error { return guarded(erp, "https://erp.example/invoices") }

func Reports() error { return guarded(erp, "https://erp.example/reports") }

var users = circuit.New(5)

func User(id string) error { return guarded(users, "https://id.example/users/"+id) }

func Groups(id string) error { return guarded(users, "https://id.example/users/"+id+"/groups") }

var signIn = circuit.New(5)

func SignIn() error {
	return signIn.Do(func() error {
		return errors.Join(remote.Get("https://keys.example/jwks"), remote.Get("https://id.example/me"))
	})
}

type service struct {
	base    string
	breaker *circuit.Breaker
}

func newService(base string) *service { return &service{base, circuit.New(5)} }

var billing, search = newService("https://billing.example"), newService("https://search.example")

func Health() error {
	return errors.Join(guarded(billing.breaker, billing.base+"/up"), guarded(search.breaker, search.base+"/up"))
}

var perHost = map[string]*circuit.Breaker{}

func NotifyApart(subscribers []Subscriber) {
	for _, s := range subscribers {
		if perHost[s.URL] == nil {
			perHost[s.URL] = circuit.New(5)
		}
		log.Print(guarded(perHost[s.URL], s.URL))
	}
}

var asked = circuit.New(5) // want sharedbreaker

func ask(url string) error {
	if !asked.Allow() {
		return circuit.ErrOpen
	}
	err := remote.Get(url)
	asked.Record(err)
	return err
}

func Weather() error { return ask("https://weather.example/today") }

func Traffic() error { return ask("https://traffic.example/now") }
