package main

import (
	"context"

	core "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func main() {
	reader, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{})
	_ = reader.GetClient().Get(context.TODO(), client.ObjectKey{}, &core.Pod{}) // from its cache

	writer, _ := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{}) // want notimeout
	_ = writer.GetClient().Create(context.TODO(), &core.Pod{})
}
