//reslint:package github.com/stripe/stripe-go/v[0-9]*/*

package resources

import (
	"strings"

	stripe ".."
	"reslint/model"
	"reslint/model/sdk"
)

func ANY(op model.Op) (any, error) {
	switch {
	case strings.HasSuffix(model.Package(), "/client") && op.Name == "New":
		if backends := model.As[*stripe.Backends](op.Last); !model.Known(backends) || backends != nil {
			return backends.API, nil
		}
		return stripe.Default, nil
	case !op.Fails || strings.HasSuffix(model.Package(), "/webhook") || op.Type != "" && op.Type != "Client":
		return sdk.Other(op)
	case op.Type == "":
		return stripe.Default.ANY(op)
	}
	return model.Unknown[*stripe.Client]().ANY(op)
}
