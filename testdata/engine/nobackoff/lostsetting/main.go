// The count comes from a getter whose error is dropped, and from a table that is filled out of sight.
package main

import (
	"errors"

	"example.com/engine/remote"
)

var options map[string]int

func option(name string) (int, error) {
	if n, ok := options[name]; ok {
		return n, nil
	}
	return 0, errors.New("no option")
}

func main() {
	most, _ := option("retries")
	for n := 1; ; n++ { // want nobackoff
		if remote.Get("http://shop.test") == nil || n >= most {
			return
		}
	}
}
