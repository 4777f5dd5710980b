//reslint:package flag github.com/spf13/pflag

package flag

import (
	"strings"

	"reslint/model"
	"reslint/model/command"
)

// ANY covers Duration, IntVar, StringVarP and their kin, as functions and as
// methods of a FlagSet.
func ANY(op model.Op) (any, error) {
	name, args := op.Name, op.Args
	short := 0
	if strings.HasSuffix(name, "P") {
		name, short = strings.TrimSuffix(name, "P"), 1
	}
	switch strings.TrimSuffix(name, "Var") {
	case "Duration", "Int", "Int32", "Int64", "Uint", "Uint32", "Uint64", "Float64", "Bool", "String":
	default:
		model.Escape(args)
		return nil, model.Local()
	}
	if strings.HasSuffix(name, "Var") {
		*model.As[*any](args[0]) = command.Declare("-"+model.As[string](args[1]), args[2+short])
		return nil, nil
	}
	v := command.Declare("-"+model.As[string](args[0]), args[1+short])
	return &v, nil
}

type FlagSet struct{}

func (*FlagSet) GetInt(name string) (any, error)        { return command.Get("-" + name), model.Local() }
func (f *FlagSet) GetInt64(name string) (any, error)    { return f.GetInt(name) }
func (f *FlagSet) GetUint(name string) (any, error)     { return f.GetInt(name) }
func (f *FlagSet) GetDuration(name string) (any, error) { return f.GetInt(name) }
