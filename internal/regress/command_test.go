package regress

import (
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/ir"
)

// damage breaks the model of net/smtp, so that the evaluator panics in any call of it.
func damage() {
	for _, fn := range catalog.Model("net/smtp").Funcs {
		if !strings.HasSuffix(fn.Name, ":init") && len(fn.Blocks) > 0 {
			fn.Blocks[0].Instrs = []ir.Instr{{Op: ir.Not, Args: []ir.Reg{ir.Reg(fn.Regs) + 1}}}
		}
	}
}

func TestInternalErrorCostsOneFunction(t *testing.T) {
	t.Parallel()
	// Mail fails inside a loop and a helper that the healthy functions use too.
	dir := newModule(t, map[string]string{"app.go": `package app

import (
	"net/http"
	"net/smtp"
)

func again(op func() error) (err error) {
	for range 3 {
		if err = op(); err == nil {
			break
		}
	}
	return err
}

func Before() error {
	return again(func() error { _, err := http.Get("https://before.example"); return err })
}

func Mail() error {
	return again(func() error { return smtp.SendMail("mail.example:25", nil, "", nil, nil) })
}

func After() error {
	return again(func() error { _, err := http.Get("https://after.example"); return err })
}
`})
	healthy, _ := run(t, 1, "reslint", "-C", dir)
	out, errs := run(t, 2, "damaged-reslint", "-C", dir)
	if !strings.Contains(errs, "internal error in app.Mail") || strings.Contains(errs, "internal error in app.After") || strings.Contains(errs, "internal error in app.Before") {
		t.Errorf("want an internal error in Mail alone, got:\n%s", errs)
	}
	for _, text := range []string{"GET before.example is retried at once", "GET after.example has no timeout"} {
		if !strings.Contains(healthy, text) || !strings.Contains(out, text) {
			t.Errorf("want %q both without the error:\n%s\nand with it:\n%s", text, healthy, out)
		}
	}
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	for _, args := range [][]string{{"-strict", "-format", "json"}, {"map", "-format", "json"}} {
		code := 1
		if args[0] == "map" {
			code = 0
		}
		args = append([]string{"-C", fixtures}, args...)
		t.Setenv("GOMAXPROCS", "1")
		one, _ := run(t, code, "reslint", args...)
		t.Setenv("GOMAXPROCS", "8")
		if many, _ := run(t, code, "reslint", args...); many != one || one == "" {
			t.Errorf("reslint %s gives %d bytes on one core, and another %d on eight", args, len(one), len(many))
		}
	}
}
