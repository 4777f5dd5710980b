//reslint:package golang.org/x/oauth2/internal

package internal

type ContextKey struct{}
