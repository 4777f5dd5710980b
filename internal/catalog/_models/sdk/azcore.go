//reslint:package github.com/Azure/azure-sdk-for-go/sdk/azcore

package azcore

import (
	"net/http"

	"reslint/model"
)

type ResponseError struct {
	StatusCode  int
	RawResponse *http.Response
}

func (e *ResponseError) Error() string { return model.Reply[string]() }
