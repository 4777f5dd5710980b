package regress

import (
	"fmt"
	"go/ast"
	"go/types"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/driver"
)

// differences returns the lines that only one of two lists has.
func differences(before, after []string) (diff []string) {
	for _, line := range before {
		if !slices.Contains(after, line) {
			diff = append(diff, "lost:   "+line)
		}
	}
	for _, line := range after {
		if !slices.Contains(before, line) {
			diff = append(diff, "gained: "+line)
		}
	}
	return diff
}

func TestRenamingChangesNoFinding(t *testing.T) {
	t.Parallel()
	dir := inRepo(t, fixtures)
	findings := func(overlay map[string][]byte) (lines []string) {
		for _, f := range analyse(t, driver.Options{Dir: dir, Overlay: overlay}).Findings {
			lines = append(lines, fmt.Sprintf("%s:%d %s", relative(dir, f.Pos.File), f.Pos.Line, label(f)))
		}
		return lines
	}
	before := findings(nil)
	if diff := differences(before, findings(renamed(t, dir))); len(diff) > 0 || len(before) == 0 {
		t.Errorf("of %d findings:\n%s", len(before), strings.Join(diff, "\n"))
	}
}

// renamed returns the files of a module with a meaningless name for all that it declares.
func renamed(t *testing.T, dir string) map[string][]byte {
	sources, errs, err := driver.Check(t.Context(), driver.Options{Dir: dir})
	if err != nil || len(errs) > 0 {
		t.Fatal(err, errs)
	}
	own := map[string]bool{}
	for _, s := range sources {
		own[s.Path] = !strings.Contains(s.Path, "/names/") // those are of the names that can excuse a finding
	}
	files := map[string][]byte{}
	for _, s := range sources {
		for _, file := range s.Files {
			at := s.Fset.File(file.Pos())
			old, err := os.ReadFile(at.Name())
			check(t, err)
			var text []byte
			done := 0
			for node := range ast.Preorder(file) {
				id, ok := node.(*ast.Ident)
				if !ok {
					continue
				}
				if obj := namedBy(s.Info, id); obj != nil && obj.Pkg() != nil && own[obj.Pkg().Path()] && !nameMatters(obj) {
					initial := "x"
					if id.IsExported() {
						initial = "X"
					}
					text = fmt.Appendf(text, "%s%s%d", old[done:at.Offset(id.Pos())], initial, crc32.ChecksumIEEE([]byte(id.Name)))
					done = at.Offset(id.End())
				}
			}
			if files[at.Name()] = append(text, old[done:]...); done == 0 && own[s.Path] {
				t.Errorf("nothing was renamed in %s", at.Name())
			}
		}
	}
	return files
}

// namedBy returns what gives an identifier its name: for an embedded field, its type.
func namedBy(info *types.Info, id *ast.Ident) types.Object {
	obj := info.ObjectOf(id)
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		t := field.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
			return named.Obj()
		}
	}
	return obj
}

// nameMatters reports whether another name would give another program.
func nameMatters(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.PkgName:
		return true
	case *types.Var:
		if obj.IsField() && obj.Exported() { // it may be sent
			return true
		}
	}
	// The methods are those of interfaces that libraries declare or implement.
	return slices.Contains([]string{"_", "main", "init", "Error", "Unwrap", "RoundTrip", "ServeHTTP", "Wait", "Seek"}, obj.Name())
}

func TestMovingHelpersToOtherPackagesChangesNoFinding(t *testing.T) {
	t.Parallel()
	findings := func(apart bool) (lines []string) {
		dir, files := chainModule(t, *seeds/4, apart)
		for _, f := range analyse(t, driver.Options{Dir: dir}).Findings {
			code := strings.Split(files[relative(dir, f.Pos.File)], "\n")[f.Pos.Line-1]
			lines = append(lines, fmt.Sprintf("seed %d: %s: %s\n\t%s", chainOf(t, dir, f.Pos.File), label(f), f.Message, unqualified(code)))
		}
		return lines
	}
	before := findings(false)
	if diff := differences(before, findings(true)); len(diff) > 0 || len(before) == 0 {
		t.Errorf("of %d findings:\n%s", len(before), strings.Join(diff, "\n"))
	}
}
