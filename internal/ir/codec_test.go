package ir_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/reslint/reslint/internal/ir"
)

// randomPackage sets fields by reflection, so that one which the codec forgets
// fails the round trip.
func randomPackage(seed uint64) *ir.Package {
	p := new(ir.Package)
	fill(reflect.ValueOf(p).Elem(), rand.New(rand.NewPCG(seed, 0)))
	return p
}

func fill(v reflect.Value, r *rand.Rand) {
	switch {
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), r)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), r)
		}
	case r.IntN(4) == 0: // stays zero
	case v.Kind() == reflect.Slice:
		n := 1 + r.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(v.Index(i), r)
		}
	case v.Kind() == reflect.String:
		v.SetString([]string{"a", "net/http:Client.Do", "\xff\x00", "é"}[r.IntN(4)] + string(rune('a'+r.IntN(9))))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(r.Uint64()) >> r.IntN(64))
	case v.CanUint():
		v.SetUint(r.Uint64() >> r.IntN(64))
	default:
		v.SetFloat(r.NormFloat64())
	}
}

func TestEveryFieldSurvivesEncoding(t *testing.T) {
	for seed := range uint64(200) {
		want := randomPackage(seed)
		data := ir.Encode(want)
		got, err := ir.Decode(data)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: the package changed; is a new field missing from codec.go?", seed)
		}
		if !bytes.Equal(ir.Encode(got), data) {
			t.Fatalf("seed %d: equal packages gave different bytes", seed)
		}
	}
}

func TestDecodeRefusesTheWrongLength(t *testing.T) {
	data := ir.Encode(randomPackage(1))
	for n := range data {
		if _, err := ir.Decode(data[:n]); err == nil {
			t.Fatalf("accepted the first %d of %d bytes", n, len(data))
		}
	}
	if _, err := ir.Decode(append(data, 0)); err == nil {
		t.Fatal("accepted a trailing byte")
	}
}

func FuzzDecode(f *testing.F) {
	for seed := range uint64(4) {
		f.Add(ir.Encode(randomPackage(seed)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := ir.Decode(data)
		if err != nil {
			return
		}
		clean := ir.Encode(p)
		if again, err := ir.Decode(clean); err != nil || !bytes.Equal(ir.Encode(again), clean) {
			t.Fatalf("what was decoded does not survive a round trip: %v", err)
		}
	})
}
