package directory

import (
	"context"
	"time"

	"github.com/go-ldap/ldap/v3"
)

func Login(user, password string) error {
	conn, err := ldap.DialURL("ldaps://directory.internal") // want notimeout
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Bind(user, password)
}

func ClosedByTimer(user, password string) error {
	conn, err := ldap.DialURL("ldaps://directory.internal")
	if err != nil {
		return err
	}
	defer time.AfterFunc(time.Minute, func() { conn.Close() }).Stop()
	return conn.Bind(user, password)
}

func ClosedByContext(ctx context.Context, user, password string) error {
	conn, err := ldap.DialURL("ldaps://directory.internal") // want lostdeadline?
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	return conn.Bind(user, password)
}

func Given(conn *ldap.Conn, client ldap.Client) {
	_ = conn.Del(nil)
	_ = client.Del(nil)
}
