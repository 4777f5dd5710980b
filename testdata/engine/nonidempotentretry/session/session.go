package session

import (
	"crypto/rand"

	"example.com/engine/remote"
)

func Upload(base string) {
	url := base + "/uploads/" + rand.Text()
	for n := range 3 { // want nonidempotentretry?
		if remote.Check(remote.Client.Post(url, "text/plain", nil)) == nil {
			return
		}
		remote.Pause(n)
	}
}
