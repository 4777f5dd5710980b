package onecause

import (
	"net/http"
)

func Compare() {
	_, _ = http.Get("http://old.internal") // want notimeout
	_, _ = http.Get("http://new.internal")
}

func Other() {
	_, _ = http.Get("http://new.internal") // want notimeout
}
