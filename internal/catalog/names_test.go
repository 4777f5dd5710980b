package catalog

import "testing"

func TestDeclaresSpec(t *testing.T) {
	for function, want := range map[string]bool{
		"github.com/onsi/ginkgo:It":               true,
		"github.com/onsi/ginkgo/v2:DescribeTable": true,
		"github.com/onsi/ginkgo/v2:GinkgoRecover": false,
		"example.com/shop:It":                     false,
	} {
		if got := DeclaresSpec(function); got != want {
			t.Errorf("DeclaresSpec(%q) = %v", function, got)
		}
	}
}
