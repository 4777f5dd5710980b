// Package zeroisnolimit retries for good unless a limit is set, so its retry is not off by default.
package zeroisnolimit

import (
	"encoding/json"
	"time"

	"example.com/engine/remote"
)

func Join(settings []byte, most int) {
	config := struct{ Most int }{}
	_ = json.Unmarshal(settings, &config)
	if most == 0 {
		config.Most = 0
	}
	for attempt := 1; remote.Get("http://seed.test") != nil; attempt++ {
		if config.Most > 0 && attempt > config.Most {
			return
		}
		time.Sleep(time.Second) // want nojitter
	}
}
