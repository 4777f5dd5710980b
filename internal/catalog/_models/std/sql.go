//reslint:package database/sql github.com/jmoiron/sqlx

package sql

import (
	"context"
	"strings"

	"reslint/model"
)

// DB stands for Conn, Tx and Stmt as well.
type DB struct {
	DB     *DB // as sqlx embeds it
	driver string
	// Only what holds is known. A plain bool would be doubted, when read through a pointer that is.
	file, server bool
}

// A program that opens only files has no other kind of database.
var anEmbedded, aRemote *DB

func Open(driver, _ string) (*DB, error) {
	db := &DB{driver: driver, file: model.Unknown[bool](), server: model.Unknown[bool]()}
	db.DB = db
	if model.Known(driver) && (strings.Contains(driver, "sqlite") || driver == "duckdb") {
		anEmbedded, db.file = db, true
	} else {
		aRemote, db.server = db, true
	}
	return db, model.Local()
}

func Connect(driver, source string) (*DB, error) { return Open(driver, source) }

// Row defers its error to Scan.
type Row struct{ err error }

func (r *Row) Err() error { return r.err }

func (r *Row) Scan(dest ...any) error {
	model.Escape(dest)
	if r.err != nil {
		return r.err
	}
	return model.Local()
}

func (db *DB) ANY(op model.Op) (any, error) { return db.do(op) }

type (
	Conn struct{}
	Tx   struct{}
	Stmt struct{}
)

func (*Conn) ANY(op model.Op) (any, error) { return model.Unknown[*DB]().do(op) }
func (*Tx) ANY(op model.Op) (any, error)   { return model.Unknown[*DB]().do(op) }
func (*Stmt) ANY(op model.Op) (any, error) { return model.Unknown[*DB]().do(op) }

func (db *DB) do(op model.Op) (any, error) {
	name := strings.TrimSuffix(strings.TrimSuffix(op.Name, "Context"), "x")
	var result any
	switch name {
	case "Begin", "BeginT", "BeginTx", "Prepare", "Conn":
		result = db
	case "Get", "Select":
		model.Escape(op.Args)
	case "Exec", "Query", "QueryRow", "Ping", "NamedExec", "NamedQuery", "MustExec":
	default:
		return nil, model.Local()
	}
	err := model.Local()
	if model.Known(db.server) || !model.Known(db.file) && (model.Known(aRemote) || !model.Known(anEmbedded)) {
		ctx := op.Ctx
		if !op.HasContext {
			ctx = context.Background()
		}
		// A transaction has the context that it began with.
		err = model.Do(model.Call{Ctx: ctx, Protocol: "sql", Method: name + model.Mix("", op.Args), Target: db.driver, Client: db, Unsure: op.Type != "DB" || !model.Known(db.server)})
	}
	if name == "QueryRow" {
		return &Row{err}, nil
	}
	return result, err
}
