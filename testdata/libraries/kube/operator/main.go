package main

import (
	"k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
)

func main() {
	client := clientset.NewForConfigOrDie(ctrl.GetConfigOrDie()) // want notimeout
	_, _ = client.ApiextensionsV1().CustomResourceDefinitions().List(ctrl.SetupSignalHandler(), meta.ListOptions{})
}
