package pods

import (
	"context"
	"time"

	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func Unbounded() {
	config, _ := rest.InClusterConfig()
	client, _ := kubernetes.NewForConfig(config) // want notimeout
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
}

func Bounded() {
	config, _ := rest.InClusterConfig()
	config.Timeout = time.Minute
	client, _ := kubernetes.NewForConfig(config)
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
}

func Watch() {
	config, _ := rest.InClusterConfig()
	client, _ := kubernetes.NewForConfig(config)
	_, _ = client.CoreV1().Pods("shop").Watch(context.TODO(), meta.ListOptions{})
}
