package kubeconfig

import (
	"context"

	"github.com/spf13/pflag"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
)

func Unbounded(name string) {
	config, _ := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(nil, &clientcmd.ConfigOverrides{CurrentContext: name}).ClientConfig()
	client, _ := kubernetes.NewForConfig(config) // want notimeout
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
}

func Overridden() {
	config, _ := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(nil, &clientcmd.ConfigOverrides{Timeout: "30s"}).ClientConfig()
	client, _ := kubernetes.NewForConfig(config)
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
}

func FromFlags(flags *pflag.FlagSet) {
	overrides := &clientcmd.ConfigOverrides{}
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(nil, overrides)
	clientcmd.BindOverrideFlags(overrides, flags, clientcmd.RecommendedConfigOverrideFlags(""))
	config, _ := loader.ClientConfig()
	client, _ := kubernetes.NewForConfig(config)
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
}

func Given(overrides *clientcmd.ConfigOverrides) {
	config, _ := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(nil, overrides).ClientConfig()
	client, _ := kubernetes.NewForConfig(config)
	_, _ = client.CoreV1().Pods("shop").List(context.TODO(), meta.ListOptions{})
}
