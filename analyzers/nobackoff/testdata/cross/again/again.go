package again

import "time"

func Do(gap time.Duration, op func() error) (err error) {
	for range 4 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(gap)
	}
	return err
}
