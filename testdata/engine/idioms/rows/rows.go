package rows

import (
	"context"
	"database/sql"

	"example.com/engine/idioms/web"
)

func Run(db *sql.DB) {
	rows, _ := db.QueryContext(context.TODO(), "x")
	for rows.Next() {
		var id string
		rows.Scan(&id)
		go web.Get("https://a.example/" + id) // want unboundedfanout
	}
}
