package integration

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/project"
)

// uses is how a workflow names the action.
var uses = strings.TrimPrefix(project.Module, "github.com/") + "@main"

func (u *user) decodeYAML(text string, into any) {
	u.Helper()
	if err := yaml.Unmarshal([]byte(text), into); err != nil {
		u.Fatal(err)
	}
}

// actionlint checks a local action's metadata, and the inputs that it is given.
func TestActionlint(t *testing.T) {
	u := newUser(t, "actionlint")
	u.write("action/action.yml", u.read(filepath.Join(u.repo, "action.yml")))
	for name, text := range map[string]string{"annotate": "-new-from-rev", "scan": "upload-sarif"} {
		u.write(".github/workflows/"+name+".yml", strings.Replace(u.snippet("review-bots.md", text), uses, "./action", 1))
	}
	u.sh(0, "actionlint")
	u.write(".github/workflows/scan.yml", strings.Replace(u.read(".github/workflows/scan.yml"), "output:", "outptu:", 1))
	u.match(u.sh(1, "actionlint"), `"outptu" is not defined`)
}

// runAction runs the action's steps with the inputs that a workflow gives it,
// and returns the output of the last.
func (u *user) runAction(code int, workflow string) (out string) {
	u.Helper()
	type step struct {
		Uses, Run string
		With, Env map[string]string
	}
	var caller struct {
		Jobs map[string]struct{ Steps []step }
	}
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}
	u.decodeYAML(strings.ReplaceAll(workflow, "${{ github.base_ref }}", "main"), &caller)
	u.decodeYAML(u.read(filepath.Join(u.repo, "action.yml")), &action)
	inputs := map[string]string{}
	for _, s := range caller.Jobs["reslint"].Steps {
		for name, input := range action.Inputs {
			if s.Uses == uses {
				inputs["${{ inputs."+name+" }}"] = cmp.Or(s.With[name], input.Default)
			}
		}
	}
	for i, s := range action.Runs.Steps {
		runner := *u
		runner.setenv("GITHUB_ACTION_PATH="+u.repo, "RUNNER_TEMP="+u.bin)
		for key, value := range s.Env {
			if input, ok := inputs[value]; ok {
				value = input
			}
			runner.setenv(key + "=" + value)
		}
		if i < len(action.Runs.Steps)-1 {
			runner.sh(0, s.Run)
		} else {
			out = runner.sh(code, s.Run)
		}
	}
	return out
}

func TestAction(t *testing.T) {
	u := newUser(t)
	u.match(u.runAction(1, u.snippet("review-bots.md", "-new-from-rev")), `^::warning file=shop.go,line=10,`)

	scan := u.snippet("review-bots.md", "upload-sarif")
	u.runAction(0, scan)
	doc, err := sarif.FromString(u.read("reslint.sarif"), sarif.WithStrictValidation())
	if err != nil {
		t.Fatal(err)
	}
	if err := doc.Validate(); err != nil {
		t.Error(err)
	}
	if results := doc.Runs[0].Results; len(results) != 1 || len(results[0].CodeFlows) != 1 || len(results[0].Fixes) != 1 {
		t.Errorf("want one result, with a code flow and a fix:\n%s", u.read("reslint.sarif"))
	}
	for _, rule := range doc.Runs[0].Tool.Driver.Rules {
		page, _, _ := strings.Cut(strings.TrimPrefix(*rule.HelpURI, project.DocsURL), "#")
		u.match(u.read(filepath.Join(u.repo, "docs", page)), *rule.ID)
		if len(*rule.FullDescription.Text) > 1024 {
			t.Errorf("the summary of %s is too long for GitHub", *rule.ID)
		}
	}

	u.write("shop.go", "package shop\n\nvar _ = missing\n")
	u.match(u.runAction(2, scan), "undefined: missing")
}

func TestGitLab(t *testing.T) {
	u := newUser(t)
	var jobs map[string]struct {
		Script       []string
		AllowFailure struct {
			Code int `yaml:"exit_codes"`
		} `yaml:"allow_failure"`
		Artifacts struct{ Reports struct{ Codequality string } }
	}
	u.decodeYAML(u.snippet("review-bots.md", "codequality"), &jobs)
	job := jobs["reslint"]
	u.sh(job.AllowFailure.Code, strings.Join(job.Script, "\n"))

	var issues []struct {
		Fingerprint string
		CheckName   string `json:"check_name"`
		Location    struct {
			Path  string
			Lines struct{ Begin int }
		}
	}
	if err := json.Unmarshal([]byte(u.read(job.Artifacts.Reports.Codequality)), &issues); err != nil || len(issues) != 1 {
		t.Fatalf("got %+v, %v", issues, err)
	}
	if i := issues[0]; i.CheckName != "notimeout" || i.Fingerprint == "" || i.Location.Path != "shop.go" || i.Location.Lines.Begin != 10 {
		t.Errorf("got %+v", i)
	}
}
