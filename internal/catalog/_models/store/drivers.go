//reslint:package github.com/jackc/pgx/v[0-9] github.com/jackc/pgx/v[0-9]/pgxpool github.com/uptrace/bun entgo.io/ent/dialect/sql go.mongodb.org/mongo-driver/mongo go.mongodb.org/mongo-driver/v2/mongo

// Package drivers is pgx, bun, ent and MongoDB's driver. Each call is one attempt:
// MongoDB's own resend counts as transparent. Only pgx is judged for a timeout,
// since the others may run on an embedded database or take one from their URI.
package drivers

import (
	"errors"
	"strings"

	"reslint/model"
	"reslint/model/sdk"
)

var (
	ErrNoRows      = errors.New("no rows in result set")
	ErrNoDocuments = errors.New("mongo: no documents in result")
)

// row keeps the error of a query until it is read.
type row struct{ err error }

func (r *row) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	if r.err != nil {
		return nil, r.err
	}
	return nil, model.Local()
}

func ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	later := sdk.Is(op.Name, " QueryRow QueryRowContext SendBatch ") || strings.HasPrefix(op.Name, "FindOne")
	connects := op.Type == "" && strings.HasPrefix(op.Name, "Connect") && strings.HasPrefix(model.Package(), "github.com/jackc")
	if !op.HasContext || !op.Fails && !later || op.Type == "" && !connects || sdk.Is(op.Name, " Close Disconnect Rollback RunInTx WithTransaction UseSession BeginFunc AcquireFunc ") {
		return nil, model.Local()
	}
	call := model.Call{Ctx: op.Ctx, Protocol: "sql", Method: op.Name + model.Mix("", op.Args), Target: "pgx", Stream: op.Name == "WaitForNotification"}
	switch {
	case strings.HasPrefix(model.Package(), "go.mongodb"):
		call.Protocol, call.Target, call.Unsure = "mongodb", "mongodb", true
	case !strings.HasPrefix(model.Package(), "github.com/jackc"):
		call.Target, call.Unsure = model.Unknown[string](), true
	}
	err := sdk.Hide(model.Do(call))
	if later {
		return &row{err}, nil
	}
	return nil, err
}
