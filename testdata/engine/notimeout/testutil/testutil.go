package testutil

import (
	"net/http"
)

// Only tests call this.
func Fetch(url string) { _, _ = http.Get(url) }
