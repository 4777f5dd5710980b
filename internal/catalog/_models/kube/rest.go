//reslint:package k8s.io/client-go/rest k8s.io/client-go/tools/clientcmd sigs.k8s.io/controller-runtime/pkg/client/config

// Package rest loads a Config with no Timeout, from the cluster or a kubeconfig file.
package rest

import (
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Config struct{ Timeout time.Duration }

func InClusterConfig() (*Config, error)          { return &Config{}, model.Local() }
func BuildConfigFromFlags() (*Config, error)     { return InClusterConfig() }
func RESTConfigFromKubeConfig() (*Config, error) { return InClusterConfig() }
func GetConfig() (*Config, error)                { return InClusterConfig() }
func GetConfigOrDie() *Config                    { return &Config{} }

func CopyConfig(c *Config) *Config {
	copied := *c
	return &copied
}

func AddUserAgent(c *Config) *Config { return c }

func (*Request) ANY(op model.Op) (any, error) {
	if op.HasContext && op.Fails {
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}

type Request struct{}
