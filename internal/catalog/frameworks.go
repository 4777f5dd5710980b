package catalog

import "strings"

var retryLibraries = vocabularyOf("retry retries retrier retryable retryablehttp retrypolicy backoff resty heimdall req failsafe failsafehttp failsafegrpc wait")

// IsRetryLibrary reports whether a package is one that people pick for its retries.
func IsRetryLibrary(path string) bool { return retryLibraries.in(path) }

// HasInterceptors reports whether a package calls the user's funcs only to pass a request through them.
func HasInterceptors(pkg string) bool {
	return pkg == "google.golang.org/grpc" || pkg == "connectrpc.com/connect" || pkg == "github.com/bufbuild/connect-go"
}

// CarriesContext reports whether a parameter of a type, after one of another,
// is an inbound request.
func CarriesContext(typ, previous string) bool {
	switch {
	case typ == "*net/http:Request":
		return previous == "net/http:ResponseWriter"
	case strings.HasSuffix(typ, ":Context"):
		return strings.Contains(typ, "gin-gonic/gin") || strings.Contains(typ, "labstack/echo")
	}
	return strings.HasSuffix(typ, ":Ctx") && strings.Contains(typ, "gofiber/fiber")
}

// IsCommandArguments reports whether a type is that of an action's argument, which holds its context.
func IsCommandArguments(typ string) bool { return typ == "*github.com/urfave/cli/v2:Context" }

// IsCommand reports whether a type is that of a command, whose action takes its context before it.
func IsCommand(typ string) bool { return typ == "*github.com/urfave/cli/v3:Command" }

// MatchesText reports whether a function of the standard library tests the form of a text.
func MatchesText(function string) bool {
	return function == "strings:HasPrefix" || function == "regexp:Regexp.MatchString" || function == "regexp:MatchString"
}
