//reslint:package encoding/json github.com/goccy/go-json github.com/json-iterator/go github.com/bytedance/sonic

package json

import (
	"io"

	"reslint/model"
)

func Marshal(v any) ([]byte, error)                    { return []byte(model.Encode(v)), model.Local() }
func MarshalIndent(v any, _, _ string) ([]byte, error) { return Marshal(v) }

type Encoder struct{ w io.Writer }

func NewEncoder(w io.Writer) *Encoder { return &Encoder{w} }

func (e *Encoder) Encode(v any) error {
	if model.Known(e.w) {
		e.w.Write([]byte(model.Encode(v)))
	}
	return model.Local()
}
