// One timeout in the config would serve the clients of all its copies.
package main

import (
	"context"

	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"example.com/libraries/kube/oneconfig/nodes"
)

func main() {
	config, _ := clientcmd.BuildConfigFromFlags("", "config")
	client := kubernetes.NewForConfigOrDie(config) // want notimeout
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
	nodes.List(*config)
}
