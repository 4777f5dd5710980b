package catalog

import "testing"

func TestIsForTests(t *testing.T) {
	for function, want := range map[string]bool{
		"github.com/onsi/ginkgo:It":               true,
		"github.com/onsi/ginkgo/v2:DescribeTable": true,
		"github.com/onsi/gomega:Expect":           true,
		"example.com/shop:It":                     false,
	} {
		if got := IsForTests(function); got != want {
			t.Errorf("IsForTests(%q) = %v", function, got)
		}
	}
}

func TestSupportsTests(t *testing.T) {
	for pkg, want := range map[string]bool{
		"example.com/a/shop/pkg/testutil/factories":    true,
		"example.com/a/shop/integration/utils":         true,
		"example.com/a/shop/internal/integration/mail": false,
		"example.com/a/integration/mail":               false,
	} {
		if got := SupportsTests(pkg); got != want {
			t.Errorf("SupportsTests(%q) = %v", pkg, got)
		}
	}
}
