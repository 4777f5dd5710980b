package report

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"
)

// scope carries what one query attempt needs.
type scope struct {
	ctx   context.Context
	close context.CancelFunc
	db    *sql.DB
}

const attemptTimeout = 2 * time.Second

func begin(db *sql.DB) *scope {
	ctx, cancel := context.WithTimeout(context.Background(), attemptTimeout)
	return &scope{ctx: ctx, close: cancel, db: db}
}

func (s *scope) revenue(day string) (cents int64, err error) {
	err = s.db.QueryRowContext(s.ctx, "SELECT sum(cents) FROM sales WHERE day = $1", day).Scan(&cents)
	return cents, err
}

type Reports struct{ DB *sql.DB }

// Revenue tries again when the replica is too slow to answer.
func (r Reports) Revenue(day string) (cents int64, err error) {
	s := begin(r.DB)
	defer s.close()
	for n := range 3 {
		cents, err = s.revenue(day)
		if !errors.Is(err, context.DeadlineExceeded) {
			break
		}
		slog.Warn("revenue query timed out", "try", n)
		time.Sleep(rand.N(300 * time.Millisecond))
	}
	return cents, err
}
