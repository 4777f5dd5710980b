//reslint:package sigs.k8s.io/controller-runtime

package aliases

import (
	config "./pkg/client/config"
	"./pkg/manager"
	"./pkg/manager/signals"
)

var (
	GetConfig          = config.GetConfig
	GetConfigOrDie     = config.GetConfigOrDie
	NewManager         = manager.New
	SetupSignalHandler = signals.SetupSignalHandler
)
