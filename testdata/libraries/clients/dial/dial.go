package dial

import (
	"time"

	"google.golang.org/grpc"
)

// A dial gets no status, so none is retried blindly.
func Blocking() {
	for range 5 {
		if _, err := grpc.Dial("stock.internal:443", grpc.WithBlock(), grpc.WithTimeout(time.Second)); err == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter
	}
}

func Lazy() (*grpc.ClientConn, error) { return grpc.Dial("stock.internal:443") }
