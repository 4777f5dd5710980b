package lower

import (
	"cmp"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reslint/reslint/internal/ir"
)

// typeName names a type. Type arguments are dropped, as generic code is
// lowered once. A type parameter has no name.
func (l *lowerer) typeName(t types.Type) string {
	name, ok := l.names[t]
	if ok {
		return name
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name = objectName(t.Obj())
	case *types.Pointer:
		name = "*" + l.typeName(t.Elem())
	case *types.Slice:
		name = "[]" + strings.ReplaceAll(l.typeName(t.Elem()), ":", ".")
	case *types.Basic:
		name = types.Typ[t.Kind()].Name()
	case *types.Signature:
		name = "func" + signature(t)
	case *types.Map:
		name = "map"
	case *types.Interface:
		name = "interface{" + methodList(t) + "}"
	case *types.TypeParam:
	default:
		name = "other"
	}
	l.names[t] = name
	return name
}

func objectName(obj types.Object) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	return obj.Pkg().Path() + ":" + obj.Name()
}

// funcName names a function, or the generic function that it instantiates.
func (l *lowerer) funcName(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	if parent := fn.Parent(); parent != nil {
		return l.funcName(parent) + fn.Name()[strings.LastIndexByte(fn.Name(), '$'):]
	}
	obj, ok := fn.Object().(*types.Func)
	if !ok || obj.Name() == "init" && obj.Signature().Recv() == nil {
		return l.pkg.Path() + ":" + fn.Name()
	}
	name, ok := l.funcs[obj]
	if !ok {
		name = objectName(obj)
		if recv := obj.Signature().Recv(); recv != nil {
			name = l.methodName(recv.Type(), obj.Name())
		}
		l.funcs[obj] = name
	}
	return name
}

func (l *lowerer) methodName(recv types.Type, method string) string {
	return strings.TrimLeft(l.typeName(recv), "*") + "." + method
}

var namedKinds = map[[2]string]ir.Kind{
	{"time", "Duration"}:   ir.Duration,
	{"time", "Time"}:       ir.Time,
	{"context", "Context"}: ir.Context,
}

func kindOf(t types.Type) ir.Kind {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		pkg := named.Obj().Pkg()
		if pkg == nil {
			return ir.Error
		}
		if path := pkg.Path(); path == "time" || path == "context" {
			if kind, ok := namedKinds[[2]string{path, named.Obj().Name()}]; ok {
				return kind
			}
		}
	}
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return ir.Other
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return basicKind(t)
	case *types.Slice:
		if elem, ok := t.Elem().Underlying().(*types.Basic); ok && elem.Kind() == types.Byte {
			return ir.String
		}
		return ir.Slice
	case *types.Array:
		return ir.Slice
	case *types.Signature:
		return ir.Function
	case *types.Chan:
		return ir.Chan
	case *types.Pointer:
		return ir.Pointer
	case *types.Interface:
		return ir.Interface
	case *types.Struct:
		return ir.Struct
	case *types.Map:
		return ir.Map
	case *types.Tuple:
		return ir.Tuple
	}
	return ir.Other
}

func basicKind(t *types.Basic) ir.Kind {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return ir.Bool
	case info&types.IsInteger != 0:
		return ir.Int
	case info&types.IsFloat != 0:
		return ir.Float
	case info&types.IsString != 0:
		return ir.String
	}
	return ir.Other
}

func kinds(tuple *types.Tuple) []ir.Kind {
	list := make([]ir.Kind, tuple.Len())
	for i := range list {
		list[i] = kindOf(tuple.At(i).Type())
	}
	return list
}

// signature spells the kinds of a function's parameters and results.
func signature(sig *types.Signature) string {
	var b []byte
	for _, tuple := range []*types.Tuple{sig.Params(), sig.Results()} {
		b = append(b, '/')
		for _, kind := range kinds(tuple) {
			b = append(b, 'a'+byte(kind))
		}
	}
	return string(b)
}

// methodList names the methods of an interface, with commas between.
func methodList(iface *types.Interface) string {
	names := make([]string, iface.NumMethods())
	for i := range names {
		names[i] = iface.Method(i).Name()
	}
	return strings.Join(names, ",")
}

// converts notes a conversion to a named interface.
func (l *lowerer) converts(from, to types.Type) {
	if kindOf(to) != ir.Interface {
		return
	}
	c := ir.Conversion{From: l.typeName(from), To: l.typeName(to)}
	if strings.Contains(c.From, ":") && strings.Contains(c.To, ":") && !slices.Contains(l.out.Conversions, c) {
		l.out.Conversions = append(l.out.Conversions, c)
	}
}

func (l *lowerer) declare(obj *types.TypeName) *ir.Type {
	t := &ir.Type{Name: objectName(obj)}
	named, ok := obj.Type().(*types.Named)
	if !ok {
		return t
	}
	methods := named.Methods()
	switch under := named.Underlying().(type) {
	case *types.Interface:
		t.Interface, methods = true, under.Methods()
	case *types.Struct:
		for i := range under.NumFields() {
			field := ir.Field{Name: under.Field(i).Name()}
			field.Wire, _, _ = strings.Cut(reflect.StructTag(under.Tag(i)).Get("json"), ",")
			tag := reflect.StructTag(under.Tag(i))
			field.Tagged, field.Setting = tag != "", settingTag.MatchString(string(tag))
			field.Default = cmp.Or(tag.Get("default"), tag.Get("envDefault"), tag.Get("env-default"))
			if under.Field(i).Embedded() {
				field.Embedded = l.typeName(under.Field(i).Type())
			}
			t.Fields = append(t.Fields, field)
		}
	}
	for m := range methods {
		t.Methods = append(t.Methods, ir.Method{
			Name:    m.Name(),
			Pointer: kindOf(m.Signature().Recv().Type()) == ir.Pointer,
		})
	}
	return t
}

// pointee returns what a pointer points to, and any other type as it is.
func pointee(t types.Type) types.Type {
	if ptr, ok := core(t).(*types.Pointer); ok {
		return ptr.Elem()
	}
	return t
}

// core returns the underlying type, and for a type parameter that of the
// first term of its constraint.
func core(t types.Type) types.Type {
	param, ok := types.Unalias(t).(*types.TypeParam)
	if !ok {
		return t.Underlying()
	}
	if term := firstTerm(param.Constraint()); term != nil {
		return term
	}
	return t.Underlying()
}

func firstTerm(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Union:
		return firstTerm(t.Term(0).Type())
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if term := firstTerm(embedded); term != nil {
				return term
			}
		}
		return nil
	default:
		return t
	}
}

func fieldOf(structType types.Type, index int) *types.Var {
	return core(structType).(*types.Struct).Field(index)
}

var settingTag = regexp.MustCompile(`\b(default|env|envconfig|hcl|ini|koanf|long|mapstructure|toml|yaml):"`)
