//reslint:package k8s.io/client-go/rest k8s.io/client-go/tools/clientcmd sigs.k8s.io/controller-runtime/pkg/client/config

// Package rest loads a Config from the cluster or a kubeconfig file. It has no
// Timeout, unless ConfigOverrides gives one.
package rest

import (
	"net/http"
	"time"

	client "k8s.io/client-go/kubernetes"
	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	Timeout time.Duration
	loaded  *http.Transport // its copies share this, so their clients have one cause
}

func InClusterConfig() (*Config, error)          { return GetConfigOrDie(), model.Local() }
func BuildConfigFromFlags() (*Config, error)     { return InClusterConfig() }
func RESTConfigFromKubeConfig() (*Config, error) { return InClusterConfig() }
func GetConfig() (*Config, error)                { return InClusterConfig() }
func GetConfigOrDie() *Config                    { return &Config{loaded: &http.Transport{}} }

func BuildConfigFromKubeconfigGetter() (*Config, error) { return InClusterConfig() }
func GetConfigWithContext() (*Config, error)            { return InClusterConfig() }

type ConfigOverrides struct{ Timeout string }

func BindOverrideFlags(o *ConfigOverrides) { o.Timeout = model.Unknown[string]() }

// loader stands for each kind of ClientConfig.
type loader struct{ overrides *ConfigOverrides }

func NewClientConfigFromBytes() (*loader, error)                         { return &loader{}, model.Local() }
func NewDefaultClientConfig(_ any, o *ConfigOverrides) *loader           { return &loader{o} }
func NewNonInteractiveClientConfig(_, _ any, o *ConfigOverrides) *loader { return &loader{o} }
func NewInteractiveClientConfig(_, _ any, o *ConfigOverrides) *loader    { return &loader{o} }

func NewNonInteractiveDeferredLoadingClientConfig(_ any, o *ConfigOverrides) *loader {
	return &loader{o}
}
func NewInteractiveDeferredLoadingClientConfig(_ any, o *ConfigOverrides) *loader { return &loader{o} }

func (l *loader) ClientConfig() (*Config, error) {
	if l.overrides == nil || l.overrides.Timeout == "" {
		return InClusterConfig()
	}
	return &Config{Timeout: model.Unknown[time.Duration]()}, model.Local()
}

func CopyConfig(c *Config) *Config {
	copied := *c
	return &copied
}

// These are what generated clients are built on.
func RESTClientFor(c *Config) (any, error)                { return client.From(c).Raw(), model.Local() }
func RESTClientForConfigAndClient(c *Config) (any, error) { return RESTClientFor(c) }

func AddUserAgent(c *Config) *Config { return c }

func (*Request) ANY(op model.Op) (any, error) {
	if op.HasContext && op.Fails {
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}

type Request struct{}
