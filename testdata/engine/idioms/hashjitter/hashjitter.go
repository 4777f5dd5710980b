package hashjitter

import (
	"hash/fnv"
	"time"

	"example.com/engine/idioms/web"
)

func Run(id string) (err error) {
	h := fnv.New32()
	h.Write([]byte(id))
	for range 5 {
		if err = web.Get("https://a.example"); !web.Transient(err) {
			return
		}
		time.Sleep(time.Second + time.Duration(h.Sum32()%1000)*time.Millisecond)
	}
	return
}
