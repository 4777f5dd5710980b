package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/ignore"
	"github.com/reslint/reslint/internal/rule"
)

// explain prints the page of a rule, or lists the rules.
func (a *app) explain(_ context.Context, args []string) (int, error) {
	rules := withIgnore(analyzers.Rules)
	var text string
	switch {
	case len(args) == 0:
		for _, r := range rules {
			text += fmt.Sprintf("%-19s %s\n", r.Name, r.Summary())
		}
	case len(args) > 1 || strings.HasPrefix(args[0], "-"):
		return 0, errors.New("usage: reslint explain [rule]")
	default:
		r, err := config.Lookup(rules, args[0])
		if err != nil {
			return 0, err
		}
		text = r.Doc
	}
	_, err := io.WriteString(a.stdout, text)
	return exitClean, err
}

// withIgnore adds the rule that checks ignore directives, which always runs.
func withIgnore(rules []*rule.Rule) []*rule.Rule {
	return append(slices.Clone(rules), ignore.Rule)
}
