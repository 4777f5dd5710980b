// Package api holds the sound parts of the programs.
package api

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"time"
)

// Client has a timeout.
var Client = &http.Client{Timeout: time.Minute}

// Check turns a 5xx into an error.
func Check(resp *http.Response, err error) error {
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}

// Read is a call that is safe to repeat.
func Read() error { return Check(Client.Get(os.Getenv("ORDERS") + "/stock")) }

// Charge is a call that is not.
func Charge() error {
	return Check(Client.Post(os.Getenv("ORDERS")+"/charges", "text/plain", strings.NewReader("5 euros")))
}

// Pause waits for a random time.
func Pause() { time.Sleep(rand.N(time.Second)) }
