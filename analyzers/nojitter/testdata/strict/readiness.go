package strict

import (
	"net"
	"time"
)

func IsUp(address string) bool {
	for range 20 {
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			return conn.Close() == nil
		}
		time.Sleep(time.Second) // want `^nojitter \(likely\): `
	}
	return false
}
