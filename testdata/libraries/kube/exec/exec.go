package exec

import (
	"context"
	"net/url"
	"os"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
)

func Run(u *url.URL) error {
	config, err := rest.InClusterConfig()
	if err != nil {
		return err
	}
	e, err := remotecommand.NewSPDYExecutor(config, "POST", u)
	if err != nil {
		return err
	}
	return e.Stream(remotecommand.StreamOptions{Stdout: os.Stdout})
}

func Detached(ctx context.Context, e remotecommand.Executor) error {
	return e.StreamWithContext(context.Background(), remotecommand.StreamOptions{}) // want lostdeadline?
}

func Retried(config *rest.Config, address string) error {
	e, err := remotecommand.NewWebSocketExecutor(config, "GET", address)
	if err != nil {
		return err
	}
	for range 3 { // want blindretry
		if err = e.StreamWithContext(context.Background(), remotecommand.StreamOptions{}); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want nojitter
	}
	return err
}

func EachPod(ctx context.Context, config *rest.Config, pods []*url.URL) {
	for _, u := range pods {
		e, err := remotecommand.NewSPDYExecutor(config, "POST", u)
		if err != nil {
			continue
		}
		if err := e.StreamWithContext(ctx, remotecommand.StreamOptions{}); err != nil {
			continue
		}
	}
}
