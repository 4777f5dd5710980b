//reslint:package github.com/segmentio/kafka-go

// Package kafka has a writer that makes 10 attempts of 10s each, after network and
// temporary errors. Its wait has no jitter, and no option for it.
package kafka

import (
	"context"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Writer struct {
	MaxAttempts                      int
	WriteBackoffMin, WriteBackoffMax time.Duration
	WriteTimeout                     time.Duration
	Async                            bool
}

type WriterConfig Writer

func NewWriter(c WriterConfig) *Writer {
	return &Writer{MaxAttempts: c.MaxAttempts, WriteTimeout: c.WriteTimeout, Async: c.Async}
}

func (w *Writer) WriteMessages(ctx context.Context, messages any) error {
	call := model.Call{
		Ctx: model.Limit(ctx, sdk.Or(w.WriteTimeout, 10*time.Second), w), Protocol: "kafka",
		Method: "WriteMessages", Target: "kafka?" + model.Mix("", messages), Unsure: !model.Known(w.Async),
	}
	if call.Unsure {
		return sdk.Hide(model.Do(call))
	}
	if w.Async {
		return model.Local()
	}
	for n := 1; ; n++ {
		err := model.Do(call)
		if err == nil || n >= sdk.Or(w.MaxAttempts, 10) || !sdk.Passing(err) {
			return sdk.Hide(err)
		}
		wait := min(time.Duration(n*n)*sdk.Or(w.WriteBackoffMin, 100*time.Millisecond), sdk.Or(w.WriteBackoffMax, time.Second))
		if err := model.Sleep(ctx, wait, true); err != nil {
			return err
		}
	}
}

// ANY covers readers, which wait for messages, and the low-level clients.
func ANY(op model.Op) (any, error) {
	switch {
	case sdk.Is(op.Name, " ReadMessage FetchMessage Next "):
		return nil, sdk.Hide(model.Do(model.Call{Ctx: sdk.Context(op), Protocol: "kafka", Method: op.Name, Target: "kafka", Stream: true}))
	case op.Fails && (op.HasContext || strings.HasPrefix(op.Name, "Dial")):
		return nil, sdk.Unseen("kafka", op)
	}
	return sdk.Other(op)
}
