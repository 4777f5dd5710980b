package tenants

import (
	"context"
	"database/sql"
	"time"

	"example.com/twins/lostdeadline/read_through_loader/bad/memo"
)

type Directory struct {
	db    *sql.DB
	plans *memo.Cache[string, string]
}

func New(db *sql.DB) *Directory {
	d := &Directory{db: db}
	d.plans = memo.New(d.query)
	return d
}

func (d *Directory) query(ctx context.Context, tenant string) (plan string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	err = d.db.QueryRowContext(ctx, "SELECT plan FROM tenants WHERE id = $1", tenant).Scan(&plan)
	return plan, err
}

func (d *Directory) Plan(ctx context.Context, tenant string) (string, error) {
	return d.plans.Get(ctx, tenant)
}
