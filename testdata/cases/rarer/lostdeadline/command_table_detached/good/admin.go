package admin

import (
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"time"
)

type command func(ctx context.Context, arg string) error

type Console struct {
	db    *sql.DB
	table map[string]command
}

func NewConsole(db *sql.DB) *Console {
	c := &Console{db: db}
	c.table = map[string]command{"suspend": c.suspend, "purge": c.purge}
	return c
}

func (c *Console) suspend(ctx context.Context, tenant string) error {
	_, err := c.db.ExecContext(ctx, "UPDATE tenants SET active = false WHERE id = $1", tenant)
	return err
}

func (c *Console) purge(ctx context.Context, tenant string) error {
	slog.InfoContext(ctx, "purging", "tenant", tenant)
	work, cancel := context.WithTimeout(outlive(ctx), 2*time.Minute)
	defer cancel()
	_, err := c.db.ExecContext(work, "DELETE FROM documents WHERE tenant = $1", tenant)
	return err
}

// outlive keeps a purge going when the operator closes the page.
func outlive(ctx context.Context) context.Context { return context.WithoutCancel(ctx) }

func (c *Console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	cmd, ok := c.table[r.PathValue("verb")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if err := cmd(r.Context(), r.PathValue("tenant")); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
