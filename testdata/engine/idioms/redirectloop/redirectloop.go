package redirectloop

import (
	"example.com/engine/idioms/web"
)

func Run(u string) error {
	for range 10 {
		resp, err := web.Client.Get(u)
		if err != nil {
			return err
		}
		if resp.StatusCode != 302 {
			return nil
		}
		u = resp.Header.Get("Location")
	}
	return nil
}
