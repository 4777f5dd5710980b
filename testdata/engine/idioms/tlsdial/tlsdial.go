package tlsdial

import (
	"crypto/tls"
)

func Run() {
	tls.Dial("tcp", "a.example:443", nil) // want notimeout
}
