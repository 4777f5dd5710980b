package integration

import (
	"testing"

	"github.com/reslint/reslint/internal/project"
)

func TestInstall(t *testing.T) {
	for name, version := range map[string]string{"git": gitVersion, "zip": zipVersion} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			if version == gitVersion {
				u.setenv("GOPRIVATE="+project.Module, "GIT_CONFIG_COUNT=1",
					"GIT_CONFIG_KEY_0=url.file://"+u.repo+".insteadOf", "GIT_CONFIG_VALUE_0="+project.URL)
			}
			u.sh(0, "go install "+project.Module+"/cmd/reslint@"+version)
			u.match(u.sh(0, "reslint -version"), "^reslint "+version+"$")
			u.match(u.sh(1, "reslint"), `^shop.go:10:\d+: .* \(notimeout\)$`)
			u.match(u.sh(0, "reslint explain notimeout"), "^# notimeout")

			// The runtime comes alone, with none of the linter's dependencies.
			u.write("uses.go", "package shop\n\nimport _ \""+project.Module+"/runtime/retry\"\n")
			u.sh(0, "go get "+project.Module+"/runtime@"+version+"; go build")
			u.match(u.sh(0, "go list -m all"), `\Aexample.com/shop\n`+project.Module+"/runtime "+version+`\n\z`)
		})
	}
}
