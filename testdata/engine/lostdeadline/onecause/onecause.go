package onecause

import (
	"context"

	"example.com/engine/remote"
)

func Handle(ctx context.Context) error {
	if err := remote.GetContext(ctx, "http://stock.internal/a"); err != nil {
		return err
	}
	return update()
}

func update() error {
	if err := remote.GetContext(context.TODO(), "http://stock.internal/b"); err != nil { // want lostdeadline
		return err
	}
	return remote.GetContext(context.TODO(), "http://stock.internal/c")
}
