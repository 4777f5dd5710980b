package nodes

import (
	"context"

	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func List(config rest.Config) {
	client := kubernetes.NewForConfigOrDie(&config)
	_, _ = client.CoreV1().Nodes().List(context.TODO(), meta.ListOptions{})
}
