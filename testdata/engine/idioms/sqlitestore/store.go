package sqlitestore

import (
	"context"
	"database/sql"
)

type Store struct{ DB *sql.DB }

func Open(path string) (*Store, error) {
	db, err := sql.Open("sqlite3", path)
	return &Store{db}, err
}

// The database is a file, though a caller could have put another in its place.
func (s *Store) Clear(_ context.Context) error {
	_, err := s.DB.ExecContext(context.Background(), "DELETE FROM logs")
	return err
}
