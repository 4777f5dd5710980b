// Front makes three attempts at each call to the ledger, if it is unavailable.
package main

import (
	"context"
	"log"

	"google.golang.org/grpc"

	"example.com/bank/pb"
)

const config = `{"methodConfig": [{"name": [{"service": "bank.Ledger"}], "timeout": "60s", "retryPolicy": {
	"maxAttempts": 3, "initialBackoff": "0.1s", "maxBackoff": "1s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]}`

func main() {
	conn, err := grpc.NewClient("dns:///ledger:9000", grpc.WithDefaultServiceConfig(config))
	if err != nil {
		log.Fatal(err)
	}
	ledger := pb.NewLedgerClient(conn)
	log.Print(ledger.Balance(context.Background(), &pb.Empty{}))
	log.Print(ledger.History(context.Background(), &pb.Empty{}))
}
