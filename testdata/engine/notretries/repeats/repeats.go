// Package repeats makes calls again, but not because they failed.
package repeats

import (
	"encoding/json"
	"errors"
	"log"

	"example.com/engine/remote"
)

// send seems never to succeed, as we do not follow the decoder.
func send(url string) error {
	resp, err := remote.Client.Get(url)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	accepted := map[string]bool{}
	_ = json.NewDecoder(resp.Body).Decode(accepted)
	if !accepted["all"] {
		return errors.New("refused")
	}
	return nil
}

func Ten(url string) {
	for range 10 {
		if err := send(url); err != nil {
			log.Print(err)
		}
	}
}

func OneAfterAnother(url string) {
	if err := send(url); err != nil {
		log.Print(err)
	}
	if err := send(url); err != nil {
		log.Print(err)
	}
	if err := send(url); err != nil {
		log.Print(err)
	}
}

func UntilAccepted(url string) {
	for range 10 { // want nobackoff blindretry
		if err := send(url); err == nil {
			return
		}
	}
}
