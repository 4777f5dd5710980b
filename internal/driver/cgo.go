package driver

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/reslint/reslint/internal/driver/outline"
)

// prepareCgo arranges for cgo to run on the user's packages that need it, and
// for exact on dependencies too. Otherwise their C names are left undefined.
func (g *graph) prepareCgo(ctx context.Context) {
	for _, u := range g.units {
		if !u.usesCgo() {
			continue
		}
		u.exact.Read = sync.OnceValue(func() []outline.File { return g.runCgo(ctx, u) })
		if u.own {
			u.source.Read = u.exact.Read
		}
	}
}

func (g *graph) runCgo(ctx context.Context, u *unit) []outline.File {
	type compiled struct {
		ImportPath      string
		CompiledGoFiles []string
		Error           *listError
	}
	opts := g.opts
	opts.Tests = u.ForTest != ""
	packages, err := goList[compiled](ctx, &opts, "-compiled", "-deps", "--", cmp.Or(u.ForTest, u.path))
	why := "it gave no files"
	for _, p := range packages {
		switch {
		case p.Error != nil:
			why = p.Error.Err
		case p.ImportPath == u.ImportPath && len(p.CompiledGoFiles) > 0:
			return g.readFiles(u, u.inDir(p.CompiledGoFiles))
		}
	}
	if err != nil {
		why = err.Error()
	}
	u.failOutside("cgo failed: " + strings.TrimSpace(why))
	return nil
}
