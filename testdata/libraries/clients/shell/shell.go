package shell

import (
	"context"
	"net"
	"time"

	"golang.org/x/crypto/ssh"
)

func Dial(address string) (*ssh.Client, error) {
	return ssh.Dial("tcp", address, &ssh.ClientConfig{Timeout: time.Second}) // want notimeout
}

func ClosedByContext(ctx context.Context, address string, config *ssh.ClientConfig) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	_, _, _, err = ssh.NewClientConn(conn, address, config)
	return err
}

func Given(conn net.Conn, config *ssh.ClientConfig) error {
	_, _, _, err := ssh.NewClientConn(conn, "files.internal:22", config)
	return err
}
