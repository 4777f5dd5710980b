// Package sockets dials and queries without HTTP.
package sockets

import (
	"database/sql"
	"io"
	"net"
	"os"
	"time"
)

func Reachable() bool {
	conn, err := net.Dial("tcp", "ldap.example:389") // want notimeout?
	return err == nil && conn.Close() == nil
}

func Banner() ([]byte, error) {
	conn, err := net.DialTimeout("tcp", "ftp.example:21", time.Second)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(time.Second)); err != nil {
		return nil, err
	}
	return io.ReadAll(conn)
}

func Purge() error {
	db, err := sql.Open("postgres", os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec("DELETE FROM carts WHERE expired") // want notimeout?
	return err
}
