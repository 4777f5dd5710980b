package cfgyaml

import (
	"encoding/json"
	"net/http"
	"time"
)

type Cfg struct{ Timeout time.Duration }

func Run(b []byte) {
	var c Cfg
	json.Unmarshal(b, &c)
	(&http.Client{Timeout: c.Timeout}).Get("https://a.example")
}
