// Package timeouts has calls that can wait forever.
package timeouts

import (
	"context"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

func Literal() error {
	client := &http.Client{}
	resp, err := client.Get(os.Getenv("ORDERS"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.ReadAll(resp.Body)
	return err
}

func Declared() error {
	var client http.Client
	resp, err := client.Get(os.Getenv("ORDERS"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.ReadAll(resp.Body)
	return err
}

func Shortcut() error {
	resp, err := http.Get(os.Getenv("ORDERS"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.ReadAll(resp.Body)
	return err
}

func open() (io.ReadCloser, error) {
	resp, err := http.DefaultClient.Get(os.Getenv("ORDERS"))
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

func Download() error {
	body, err := open()
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(os.Stdout, body)
	return err
}

func OwnTransport() error {
	client := &http.Client{Transport: &http.Transport{
		MaxIdleConns: 4, // the server allows few
	}}
	resp, err := client.Get(os.Getenv("ORDERS"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.Copy(os.Stdout, resp.Body)
	return err
}

func Resty() error {
	_, err := resty.New().R().Get(os.Getenv("ORDERS"))
	return err
}

func Retryable() error {
	client := retryablehttp.NewClient()
	client.RetryMax = 0
	resp, err := client.Get(os.Getenv("ORDERS"))
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.ReadAll(resp.Body)
	return err
}

func GRPC() error {
	conn, err := grpc.NewClient(strings.TrimPrefix(os.Getenv("ORDERS"), "http://"), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()
	health := healthpb.NewHealthClient(conn)
	for _, service := range []string{"stock", "charges"} {
		if _, err := health.Check(context.Background(), &healthpb.HealthCheckRequest{Service: service}); err != nil {
			return err
		}
	}
	_, err = health.Check(context.Background(), &healthpb.HealthCheckRequest{})
	return err
}
