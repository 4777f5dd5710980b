//reslint:package k8s.io/client-go/kubernetes k8s.io/client-go/kubernetes/typed/*/* k8s.io/client-go/dynamic k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/*/* sigs.k8s.io/controller-runtime/pkg/client

// Package client is the typed, dynamic and controller-runtime clients of Kubernetes.
// They make 11 attempts when a reply has Retry-After, and for a read after a reset.
// Config.Timeout is the only bound on their side.
package client

import (
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/errors"
	"reslint/model"
	"reslint/model/sdk"
)

type config struct {
	Timeout time.Duration
	loaded  *http.Transport
}

// Clientset stands for the clients of each group and resource too.
type Clientset struct {
	timeout time.Duration
	loaded  *http.Transport
}

func NewForConfig(c *config) (*Clientset, error) { return NewForConfigOrDie(c), model.Local() }
func New(c *config) (*Clientset, error)          { return NewForConfig(c) }

func NewForConfigOrDie(c *config) *Clientset {
	return &Clientset{c.Timeout, c.loaded}
}

// From is for models, which hold a config as any value.
func From(c any) *Clientset { return NewForConfigOrDie(model.As[*config](c)) }

func IgnoreNotFound(err error) error {
	if errors.IsNotFound(err) {
		return nil
	}
	return err
}

// ANY covers the clients built out of sight. One of controller-runtime may read from a cache.
func ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	cached := strings.HasPrefix(model.Package(), "sigs.") && sdk.Is(op.Name, " Get List ")
	if op.HasContext && op.Fails && !cached {
		return nil, sdk.Unseen("http", op)
	}
	return nil, model.Local()
}

func (c *Clientset) ANY(op model.Op) (any, error) {
	switch {
	case op.Name == "RESTClient":
		return c.Raw(), nil
	case !op.Fails && sdk.Is(op.Name, " GetLogs ProxyGet Discovery Scheme RESTMapper "):
		return nil, nil
	case !op.Fails:
		return c, nil
	case !op.HasContext:
		return nil, model.Local()
	}
	model.Escape(op.Args)
	return c.send(op)
}

// request stands for a raw client, and for the requests that it builds.
type request struct {
	client *Clientset
	verb   string
}

// Raw is for models.
func (c *Clientset) Raw() *request { return &request{c, "request"} }

func (r *request) ANY(op model.Op) (any, error) {
	switch {
	case sdk.Is(op.Name, " Get Post Put Patch Delete "):
		return &request{r.client, op.Name}, nil
	case op.Name == "Do" || op.Name == "DoRaw":
		op.Name = r.verb
		_, err := r.client.send(op)
		return &result{err}, err
	case op.Fails || op.Name == "URL":
		return nil, model.Local()
	}
	return r, nil
}

// result keeps the error of a request until it is read.
type result struct{ err error }

func (r *result) ANY(op model.Op) (any, error) {
	model.Escape(op.Args)
	if op.Fails {
		return nil, r.err
	}
	return r, nil
}

func (c *Clientset) send(op model.Op) (any, error) {
	ctx := model.Limit(op.Ctx, c.timeout, c)
	var sender sdk.Doer
	if model.Known(c.loaded) && c.loaded != nil {
		sender = &http.Client{Transport: c.loaded}
	}
	for n := 1; ; n++ {
		resp, err := sdk.Send(sender, sdk.Request(ctx, "https://kubernetes", op))
		if again := err == nil && resp.StatusCode == 429 || sdk.Is(op.Name, " Get List ") && sdk.Reset(err); !again || n >= 11 {
			return nil, sdk.Failure(resp, err, errors.Of)
		}
		if err := model.Sleep(ctx, sdk.Capped(sdk.RetryAfter(resp, time.Second)), true); err != nil {
			return nil, err
		}
	}
}
