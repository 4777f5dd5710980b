package expiry

import (
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"time"

	"example.com/twins/unboundedfanout/rows_and_task_group/good/tasks"
)

var hc = &http.Client{Timeout: 5 * time.Second}

func revoke(ctx context.Context, device string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodDelete, "https://push.example/devices/"+device, nil)
	if err != nil {
		return err
	}
	resp, err := hc.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Sweep(ctx context.Context, db *sql.DB) error {
	rows, err := db.QueryContext(ctx, "SELECT id FROM devices WHERE expires < now()")
	if err != nil {
		return err
	}
	defer rows.Close()
	g := tasks.Limited(8)
	defer g.Wait()
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return err
		}
		g.Spawn(func() {
			if err := revoke(ctx, id); err != nil {
				slog.Error("revoke", "device", id, "err", err)
			}
		})
	}
	return rows.Err()
}
