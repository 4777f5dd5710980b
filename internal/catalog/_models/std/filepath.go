//reslint:package path/filepath

package filepath

import "strings"

// Join keeps the name of a file in sight, which may show that an endpoint is a local socket.
func Join(elems ...string) string { return strings.Join(elems, "/") }
