// Package settings posts to one named thing, to a collection, and to an act.
package settings

import "example.com/engine/remote"

func Licence() {
	for n := range 3 { // want nonidempotentretry?
		if remote.Check(remote.Client.Post("http://hub.test/licence", "", nil)) == nil {
			return
		}
		remote.Pause(n)
	}
}

func CreateLicence() {
	for n := range 3 { // want nonidempotentretry
		if remote.Check(remote.Client.Post("http://hub.test/licence", "", nil)) == nil {
			return
		}
		remote.Pause(n)
	}
}

func Collection() {
	for n := range 3 { // want nonidempotentretry
		if remote.Check(remote.Client.Post("http://hub.test/licences", "", nil)) == nil {
			return
		}
		remote.Pause(n)
	}
}

func Act() {
	for n := range 3 { // want nonidempotentretry
		if remote.Check(remote.Client.Post("http://hub.test/checkout", "", nil)) == nil {
			return
		}
		remote.Pause(n)
	}
}
