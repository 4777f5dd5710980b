package catalog

import (
	"path"
	"slices"
	"strings"
)

var (
	lifecycle   = vocabularyOf("start run up stop shutdown close serve listen wait flush init acquire lock render validate parse")
	polls       = vocabularyOf("wait await poll")
	readiness   = vocabularyOf("alive ready up healthy reachable")
	cleanUps    = vocabularyOf("abort cancel cleanup clean close delete remove release rollback shutdown stop unlock deregister unregister")
	credentials = vocabularyOf("token tokens credential credentials auth authorize authorization authorizer authenticate login")
	renewals    = vocabularyOf("token fresh refresh retrieve")
	health      = vocabularyOf("health healthy ready readiness alive")
	probes      = vocabularyOf("healthz readyz livez ready readiness liveness startup")
	shells      = vocabularyOf("ssh scp sftp")
	loggers     = vocabularyOf("log logs logger logging")
	converters  = vocabularyOf("string parse must from bytes urn marshal unmarshal value scan hash sha md version variant time")
)

// IsLifecycle reports whether a method runs or ends a component, rather than
// ask a server for something.
func IsLifecycle(method string) bool {
	words := Words(method)
	return len(words) == 0 || words[len(words)-1] == "async" || lifecycle[words[0]] && (len(words) == 1 || words[0] == "wait" || words[0] == "listen" || words[0] == "serve")
}

// NeverReturns reports whether a function of that name ends the program.
func NeverReturns(name string) bool {
	switch name {
	case "Exit", "Exitf", "Goexit", "Fatal", "Fatalf", "Fatalln", "Fatalw", "Panic", "Panicf", "Panicln", "Panicw":
		return true
	}
	return false
}

// Blocks reports whether a method of that name holds its caller back.
func Blocks(name string) bool {
	return slices.ContainsFunc([]string{"Wait", "Sleep", "Acquire", "Take", "Accept", "Backoff", "BackOff", "Pause", "Delay"},
		func(verb string) bool { return strings.HasPrefix(name, verb) })
}

// OnlyConverts reports whether a function of a package of random ids gives
// another form of the id that it is given.
func OnlyConverts(name string) bool {
	words := Words(name)
	return name == "Must" || name == "NewSHA1" || name == "NewMD5" || name == "NewV3" || name == "NewV5" ||
		len(words) > 0 && converters[words[0]] && !slices.Contains(words, "new") && !slices.Contains(words, "generate")
}

// IsAboutCredentials reports whether a function, or its type, is named for credentials.
func IsAboutCredentials(function string) bool { return credentials.in(function) }

// RefreshesCredential reports whether a function is named for getting a credential anew.
func RefreshesCredential(function string) bool {
	name := baseName(function)
	return renewals.in(name) && !strings.HasPrefix(name, "With") && IsAboutCredentials(function) // an option only supplies one
}

// LooksLikePoll reports whether a function is named for waiting until something is so.
func LooksLikePoll(function string) bool { return startsWith(function, polls) || AsksIfUp(function) }

// AsksIfUp reports whether a function has a name like isReady.
func AsksIfUp(function string) bool {
	words := Words(baseName(function))
	return len(words) > 1 && words[0] == "is" && readiness[words[len(words)-1]]
}

// IsAboutHealth reports whether a function is named for whether something is up.
func IsAboutHealth(function string) bool { return health.in(baseName(function)) }

// IsProbe reports whether a URL's path is one that says if a server is up.
func IsProbe(urlPath string) bool { return probes[path.Base(urlPath)] }

// LooksLikeCleanUp reports whether a function is named for undoing or ending something.
func LooksLikeCleanUp(function string) bool { return startsWith(function, cleanUps) }

// IsAboutSSH reports whether a function, or its package, is named for SSH.
func IsAboutSSH(function string) bool { return shells.in(function) }

// IsLogger reports whether a package is named as one that writes logs.
func IsLogger(pkg string) bool { return loggers[path.Base(pkg)] }
