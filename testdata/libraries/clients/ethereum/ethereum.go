package ethereum

import (
	"context"
	"os"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
)

func Heights() error {
	c, err := ethclient.Dial(os.Getenv("NODE")) // want notimeout
	if err != nil {
		return err
	}
	if _, err = c.ChainID(context.Background()); err != nil {
		return err
	}
	_, err = c.BlockNumber(context.Background())
	return err
}

func Height(ctx context.Context, c *ethclient.Client) error {
	_, err := c.BlockNumber(context.Background()) // want lostdeadline
	return err
}

// Retried sends a POST again, but JSON-RPC sends every call as one.
func Retried(c *ethclient.Client, tx *types.Transaction) (err error) {
	for range 3 { // want blindretry
		if err = c.SendTransaction(context.Background(), tx); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want nojitter
	}
	return err
}
