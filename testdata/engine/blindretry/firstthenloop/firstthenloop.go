package firstthenloop

import (
	"errors"
	"net/http"

	"example.com/engine/remote"
)

func get() error {
	resp, err := remote.Client.Get("http://stock.internal")
	if err == nil && resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return err
}

func Get() error {
	err := get()
	for n := 0; err != nil && n < 3; n++ { // want blindretry `4 attempts`
		remote.Pause(n)
		err = get()
	}
	return err
}
