package main

import (
	"context"
	"database/sql"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"
)

type app struct {
	db  *sql.DB
	log *slog.Logger
}

func (a *app) die(msg string, err error) {
	a.log.Error(msg, "err", err)
	os.Exit(1)
}
func (a *app) ping() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	return a.db.PingContext(ctx)
}
func (a *app) connect() {
	for n := 1; ; n++ {
		err := a.ping()
		if err == nil {
			return
		}
		if n > 10 {
			a.die("database is still down", err)
		}
		time.Sleep(time.Second + rand.N(time.Second))
	}
}
func main() {
	a := &app{log: slog.Default()}
	var err error
	if a.db, err = sql.Open("pgx", os.Getenv("DSN")); err != nil {
		a.die("open", err)
	}
	a.connect()
}
