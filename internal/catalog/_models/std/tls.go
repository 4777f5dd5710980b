//reslint:package crypto/tls

package tls

import (
	"context"
	"net"

	"reslint/model"
)

type Config struct{}

func Dial(network, address string, config *Config) (any, error) {
	return DialWithDialer(&net.Dialer{}, network, address, config)
}

// The dialer's timeout covers the handshake too, which nothing else ends.
func DialWithDialer(d *net.Dialer, _, address string, _ *Config) (any, error) {
	return model.Unknown[any](), model.Do(model.Call{Ctx: model.Limit(context.Background(), d.Timeout, d), Protocol: "tls", Target: address})
}
