package dialtcp

import (
	"net"
	"time"
)

func Connect(peer *net.TCPAddr) (conn *net.TCPConn, err error) {
	for range 5 {
		if conn, err = net.DialTCP("tcp", nil, peer); err == nil { // want notimeout?
			break
		}
		time.Sleep(time.Second) // want nojitter
	}
	return conn, err
}
