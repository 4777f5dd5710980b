package raw

import (
	"context"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func Invoke(path string, body []byte) error {
	config, err := rest.InClusterConfig()
	if err != nil {
		return err
	}
	client := kubernetes.NewForConfigOrDie(config) // want notimeout
	return client.CoreV1().RESTClient().Post().AbsPath(path).Body(body).Do(context.TODO()).Error()
}

// Generated is how the client of a custom resource is built.
func Generated(name string) error {
	config, err := rest.InClusterConfig()
	if err != nil {
		return err
	}
	config.Timeout = time.Minute
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return err
	}
	return client.Get().Name(name).Do(context.TODO()).Error()
}

func Get(ctx context.Context, config *rest.Config, name string) error {
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return err
	}
	return client.Get().Name(name).Do(context.TODO()).Error() // want lostdeadline
}
