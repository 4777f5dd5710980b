package fallbackmethod

import (
	"example.com/engine/idioms/web"
)

func Run(u string) error {
	resp, err := web.Client.Head(u)
	if err != nil || resp.StatusCode >= 400 {
		_, err = web.Client.Get(u)
	}
	return err
}
