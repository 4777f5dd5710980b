// A decoder fills what its settings point to, so that is no longer zero.
package main

import (
	"net/http"
	"time"

	"github.com/go-viper/mapstructure/v2"
)

func main() {
	var settings struct{ Patience time.Duration }
	decoder, _ := mapstructure.NewDecoder(&mapstructure.DecoderConfig{Result: &settings})
	_ = decoder.Decode(map[string]any{})
	_, _ = (&http.Client{Timeout: settings.Patience}).Get("http://shop.test")
}
