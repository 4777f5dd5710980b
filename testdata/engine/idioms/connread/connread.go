package connread

import (
	"bufio"
	"net"
	"time"
)

func Run() error {
	c, err := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout
	if err != nil {
		return err
	}
	c.Write([]byte("PING\n"))
	_, err = bufio.NewReader(c).ReadString('\n')
	return err
}
