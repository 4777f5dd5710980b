package tagged

import (
	"encoding/json"
	"time"

	"example.com/engine/remote"
)

type Config struct {
	Attempts int           `default:"3" yaml:"attempts"`
	Spare    int           `default:"1" yaml:"spare"`
	Cooldown time.Duration `default:"500ms" yaml:"cooldown"`
}

func Run(text []byte) {
	var c Config
	_ = json.Unmarshal(text, &c)
	for range c.Attempts {
		if remote.Get("http://stock.internal") == nil {
			break
		}
		time.Sleep(c.Cooldown) // want nojitter `(?s)fixed 500ms.*3 attempts by default`
	}
	for range c.Spare {
		if remote.Get("http://spare.internal") == nil {
			break
		}
		time.Sleep(c.Cooldown)
	}
}
