package restart

import (
	"encoding/json"
	"os/exec"
	"time"

	"example.com/engine/remote"
)

func changed(url string, old int) bool {
	resp, err := remote.Client.Get(url)
	if err != nil {
		return false
	}
	defer resp.Body.Close()
	var now int
	return json.NewDecoder(resp.Body).Decode(&now) == nil && now != old
}

// Reload polls after each restart. Neither loop is there because a call failed.
func Reload(url string, old int) bool {
	for range 3 {
		if exec.Command("restart").Run() != nil {
			continue
		}
		for range 10 {
			if changed(url, old) {
				return true
			}
			time.Sleep(time.Second)
		}
	}
	return false
}
