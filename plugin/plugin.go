// Package plugin makes reslint a module plugin of golangci-lint.
// docs/golangci-lint.md says how to build and configure it.
package plugin

import (
	"os"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	_ "github.com/reslint/reslint/analyzers" // links in every rule
	"github.com/reslint/reslint/internal/engine"
	"github.com/reslint/reslint/internal/project"
)

func init() { register.Plugin(project.Name, New) }

// New returns the plugin. keys are those of .reslint.yaml; with none, that file is read.
func New(keys any) (register.LinterPlugin, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var p plugin
	if root := engine.ModuleRoot(dir); keys == nil {
		p.settings, err = engine.FindSettings(root)
	} else {
		p.settings, err = engine.DecodeSettings(keys, root)
	}
	return p, err
}

type plugin struct{ settings *engine.Settings }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) { return engine.Batch(p.settings), nil }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
