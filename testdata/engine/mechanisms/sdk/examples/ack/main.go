package main

import (
	"context"

	"example.com/engine/mechanisms/sdk"
)

func main() { _ = sdk.Ack(context.Background(), "http://sdk.test") }
