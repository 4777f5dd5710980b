package again

import "time"

func Do(op func() error) (err error) {
	for range 4 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(2 * time.Second)
	}
	return err
}
