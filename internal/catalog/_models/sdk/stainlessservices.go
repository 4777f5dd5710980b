//reslint:package github.com/openai/openai-go/responses github.com/openai/openai-go/v[0-9]/responses github.com/openai/openai-go/v[0-9]/realtime github.com/openai/openai-go/v[0-9]/conversations github.com/openai/openai-go/v[0-9]/webhooks

package services

import (
	root ".."
	"reslint/model"
)

func ANY(op model.Op) (any, error) { return root.ANY(op) }
