package raw

import (
	"context"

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
