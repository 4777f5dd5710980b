package swallowedperitem

import (
	"log"

	"example.com/engine/idioms/web"
)

func warm() error {
	if err := web.Get("https://a.example/token"); err != nil {
		log.Print(err)
	}
	return nil
}

func Run(ids []int) error {
	for range ids {
		if err := warm(); err != nil {
			return err
		}
	}
	return nil
}
