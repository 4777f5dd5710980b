package sqlnoctx

import (
	"context"
	"database/sql"
)

func Run(ctx context.Context) error {
	db, _ := sql.Open("postgres", "")
	return db.QueryRowContext(context.Background(), "x").Scan() // want notimeout? lostdeadline
}
