package integration

import (
	"path/filepath"
	"testing"

	"github.com/reslint/reslint/internal/testenv"
)

func newVetUser(t *testing.T) (u *user, vet string) {
	u = newUser(t)
	u.install()
	u.addLayers()
	return u, u.snippet("go-vet.md", "go vet -vettool")
}

func TestVet(t *testing.T) {
	u, vet := newVetUser(t)
	checkDriver(u, vet)

	// Under cgo, vet is given a translation of the file.
	testenv.NeedTool(t, "gcc")
	u.edit("shop.go", "\nimport (", "import \"C\"\nimport (", func() { u.finds(vet, inShop, inJobs) })

	fix := u.snippet("go-vet.md", "go fix -fixtool")
	u.sh(0, fix)
	checkFixed(u, vet)
}

func TestVetFindsTheCases(t *testing.T) {
	u, _ := newVetUser(t)
	checkShare(u, "go", "vet", "-vettool="+filepath.Join(u.bin, "reslint"), "./...")
}
