//reslint:package gorm.io/gorm github.com/jinzhu/gorm

// Package gorm sends each query once, with the context of WithContext. It is not
// judged for a timeout, since its database may be embedded.
package gorm

import (
	"context"
	"errors"

	"reslint/model"
	"reslint/model/sdk"
)

var ErrRecordNotFound = errors.New("record not found")

type DB struct {
	Error error
	ctx   context.Context
	query string
}

// Open pings the database. Version 1 takes the name of a dialect.
func Open(dialect any) (*DB, error) {
	db := &DB{ctx: context.Background()}
	if name := model.As[string](dialect); model.Sure(name) && name == "sqlite3" {
		return db, model.Local()
	}
	return db, sdk.Hide(model.Do(model.Call{Ctx: db.ctx, Protocol: "sql", Method: "Ping", Target: model.Unknown[string](), Unsure: true}))
}

func (db *DB) WithContext(ctx context.Context) *DB { return &DB{ctx: ctx, query: db.query} }
func (db *DB) Session() *DB                        { return db.WithContext(model.Unknown[context.Context]()) }
func (db *DB) Transaction(f func(*DB) error) error { return f(db) }

const finishers = " Begin Commit Count Create CreateInBatches Delete Exec Find First FirstOrCreate Last Pluck Save Scan Take Update UpdateColumn UpdateColumns Updates "

func (db *DB) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	if op.Fails || op.Name == "Migrator" || op.Name == "Row" || op.Name == "Association" {
		return nil, model.Local()
	}
	next := &DB{Error: model.Local(), ctx: db.ctx, query: model.Mix(db.query, op.Args)}
	if sdk.Is(op.Name, finishers) {
		next.Error = sdk.Hide(model.Do(model.Call{Ctx: db.ctx, Protocol: "sql", Method: op.Name + next.query, Target: model.Unknown[string](), Unsure: true}))
	}
	return next, nil
}
