// There are more widgets than a call is followed into. All get a context that cannot end.
package main

import (
	"context"
	"os"

	"example.com/engine/remote"
)

type widget interface{ update(context.Context) }

func main() {
	widgets := map[string]widget{
		"0": w0{}, "1": w1{}, "2": w2{}, "3": w3{}, "4": w4{}, "5": w5{},
		"6": w6{}, "7": w7{}, "8": w8{}, "9": w9{}, "10": w10{}, "11": w11{},
		"12": w12{}, "13": w13{}, "14": w14{}, "15": w15{}, "16": w16{}, "17": w17{},
	}
	widgets[os.Args[1]].update(context.Background())
}

type w0 struct{}

func (w0) update(context.Context) { _ = remote.Get("http://w0.test") }

type w1 struct{}

func (w1) update(context.Context) { _ = remote.Get("http://w1.test") }

type w2 struct{}

func (w2) update(context.Context) { _ = remote.Get("http://w2.test") }

type w3 struct{}

func (w3) update(context.Context) { _ = remote.Get("http://w3.test") }

type w4 struct{}

func (w4) update(context.Context) { _ = remote.Get("http://w4.test") }

type w5 struct{}

func (w5) update(context.Context) { _ = remote.Get("http://w5.test") }

type w6 struct{}

func (w6) update(context.Context) { _ = remote.Get("http://w6.test") }

type w7 struct{}

func (w7) update(context.Context) { _ = remote.Get("http://w7.test") }

type w8 struct{}

func (w8) update(context.Context) { _ = remote.Get("http://w8.test") }

type w9 struct{}

func (w9) update(context.Context) { _ = remote.Get("http://w9.test") }

type w10 struct{}

func (w10) update(context.Context) { _ = remote.Get("http://w10.test") }

type w11 struct{}

func (w11) update(context.Context) { _ = remote.Get("http://w11.test") }

type w12 struct{}

func (w12) update(context.Context) { _ = remote.Get("http://w12.test") }

type w13 struct{}

func (w13) update(context.Context) { _ = remote.Get("http://w13.test") }

type w14 struct{}

func (w14) update(context.Context) { _ = remote.Get("http://w14.test") }

type w15 struct{}

func (w15) update(context.Context) { _ = remote.Get("http://w15.test") }

type w16 struct{}

func (w16) update(context.Context) { _ = remote.Get("http://w16.test") }

type w17 struct{}

func (w17) update(context.Context) { _ = remote.Get("http://w17.test") }
