package catalog

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/reslint/reslint/internal/callpath"
)

// Names never prove a fault. The conventions here silence a finding or lower it
// to strict, or stand in for code that was not read.

// Words splits an identifier, header or URL into lower-case words.
func Words(s string) []string {
	var words []string
	var word []rune
	runes := []rune(s)
	for i, r := range runes {
		starts := unicode.IsUpper(r) && i > 0 && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		if len(word) > 0 && (starts || !unicode.IsLetter(r)) {
			words, word = append(words, string(word)), word[:0]
		}
		if unicode.IsLetter(r) {
			word = append(word, unicode.ToLower(r))
		}
	}
	if len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}

// A vocabulary is a set of words, or of pairs of words written as one.
type vocabulary map[string]bool

func vocabularyOf(list string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(list) {
		v[word] = true
	}
	return v
}

func (v vocabulary) in(s string) bool {
	words := Words(s)
	for i, word := range words {
		if v[word] || i > 0 && v[words[i-1]+word] {
			return true
		}
	}
	return false
}

const addingVerbs = "create add insert submit charge pay refund transfer order book reserve start trigger enqueue publish append issue invite place"

var (
	streamParams  = vocabularyOf("watch wait follow stream streaming subscribe longpoll sse")
	setsUp        = vocabularyOf("create delete set setup init configure")
	consumers     = vocabularyOf("receive consume listen")
	longPolls     = vocabularyOf("watch longpoll")
	subscriptions = vocabularyOf("subscribe stream streaming tail follow")
	streamFuncs   = vocabularyOf("watch stream streaming subscribe longpoll sse tail follow proxy tunnel websocket attach")
	harmless      = vocabularyOf(`search query queries graphql gql lookup find list get fetch read describe exists check validate
		verify resolve count preview introspect token tokens oauth login auth authenticate signin heartbeat heartbeats ping
		keepalive health healthcheck status completion completions chat embeddings embedding responses generate inference
		predict transcriptions speech tts translate rerank moderations metrics metric logs log telemetry traces spans stats
		series analytics track ingest jsonrpc rpc keys export set pause resume stop cancel abort enable disable delete remove
		revoke connect disconnect refresh unlock retrieve expire invalidate purge convert initialize mcp checkpoint ocr llm analyze
		dnsquery doh poll detect classify tokenize embed`)
	telemetry = vocabularyOf("metric metrics telemetry analytics diagnostic diagnostics statsd influx influxdb prometheus pushgateway graphite loki otlp zipkin tracing heartbeat")
	creations = vocabularyOf("create add insert new")
	adding    = vocabularyOf(addingVerbs)
	changing  = vocabularyOf(addingVerbs + " send post")
	// Things that are done, or made, twice if their request is sent twice.
	deeds = vocabularyOf(`new register signup enroll notify notification deliver alert execute exec run launch deploy deployment schedule
		provision finish complete commit capture checkout purchase payment payout transaction withdraw withdrawal deposit debit credit
		invoice shipment ship ticket comment message mail email sms hook webhook callback event job task batch bulk push increment
		booking reservation subscription dispatch command mutation broadcast vote redeem`)
	lifecycle = vocabularyOf("start run up stop shutdown close serve listen wait flush init acquire lock render validate parse")
)

// StreamTarget reports whether a URL asks for a reply that stays open.
func StreamTarget(url string) bool {
	path, query, _ := strings.Cut(withoutHoles(url), "?")
	path = strings.TrimRight(path, "/ ")
	return strings.Count(path, "/") > 2*strings.Count(path, "://") && streamParams.in(path[strings.LastIndexByte(path, '/'):]) || streamParams.in(query)
}

func withoutHoles(template string) string {
	parts := strings.Split(template, "{")
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], "}")
	}
	return strings.Join(parts, " ")
}

// StreamHeader reports whether a header asks for a reply that stays open.
func StreamHeader(name, value string) bool {
	return strings.EqualFold(name, "Upgrade") || strings.Contains(value, "event-stream")
}

// StreamFunc reports whether a function is named for a call that stays open.
func StreamFunc(name string) bool {
	words := Words(baseName(name))
	return len(words) > 0 && !setsUp[words[0]] && (streamFuncs[words[0]] || streamFuncs[words[len(words)-1]]) || strings.Contains(name, "LongPoll")
}

// LongPollFunc reports whether a function is named for a request that the server holds until it has news.
func LongPollFunc(name string) bool { return longPolls.in(baseName(name)) }

// ProxyFunc reports whether a function is named for passing a request on.
func ProxyFunc(name string) bool { return slices.Contains(Words(baseName(name)), "proxy") }

// SubscribeFunc reports whether a function is named for asking for news, once or time after time.
func SubscribeFunc(name string) bool { return subscriptions.in(baseName(name)) }

// ConsumerFunc reports whether a function is named for taking messages as they come.
func ConsumerFunc(name string) bool { return startsWith(name, consumers) }

// LooksHarmless reports whether a POST seems to read, or to be fit to repeat,
// going by its URL path or else by the function that sends it.
func LooksHarmless(url, function string) bool {
	function = baseName(function)
	segments := strings.FieldsFunc(withoutHoles(url), func(r rune) bool { return r == '/' || r == ' ' })
	return harmless.in(strings.Join(segments[max(len(segments)-2, 0):], "/")) || harmless.in(function) && !adding.in(function)
}

// LooksLikeSetting reports whether a URL path names one thing, not a collection or
// an act, and the functions that send to it do not say that they add anything.
func LooksLikeSetting(url string, functions ...string) bool {
	url = strings.TrimSuffix(strings.TrimRight(url, "/"), ".json")
	last := url[strings.LastIndexByte(url, '/')+1:]
	words := Words(last)
	if len(words) == 0 || strings.Contains(last, "{") || strings.HasSuffix(words[len(words)-1], "s") || changing.in(last) || deeds.in(last) {
		return false
	}
	return !slices.ContainsFunc(functions, func(name string) bool { return adding.in(baseName(name)) || deeds.in(baseName(name)) })
}

// LooksLikeTelemetry reports whether a POST seems to push measurements, going by
// the settings in its URL, or by the package or type that sends it.
func LooksLikeTelemetry(url, function string) bool {
	return (telemetry.in(url) || telemetry.in(function[strings.LastIndexByte(function, '/')+1:])) && !startsWith(function, creations)
}

// LooksLikeCreate reports whether the name of an RPC or method says that each call adds something.
func LooksLikeCreate(method string) bool {
	words := Words(method[strings.LastIndexAny(method, "/.:")+1:])
	return len(words) > 0 && changing[words[0]]
}

// IsLifecycle reports whether a method runs or ends a component, rather than
// ask a server for something.
func IsLifecycle(method string) bool {
	words := Words(method)
	return len(words) == 0 || words[len(words)-1] == "async" || lifecycle[words[0]] && (len(words) == 1 || words[0] == "wait" || words[0] == "listen" || words[0] == "serve")
}

// Owner returns the host and owner in an import path.
func Owner(pkg string) string {
	parts := strings.SplitN(pkg, "/", 3)
	return strings.Join(parts[:min(len(parts), 2)], "/")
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

func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

var (
	vendorKeys = vocabularyOf(`paypalrequestid repeatabilityrequestid xamznclienttoken clienttoken clientrequesttoken
		xlineretrykey xmessagededuplicationid messagededuplicationid deduplicationid dedupkey dedupekey natsmsgid xackid`)
	contents     = vocabularyOf("payload batch message event delivery") // an id of one of these names what is sent
	operationIDs = vocabularyOf(`uuid nonce requestid xrequestid xclientrequestid xmsclientrequestid operationid transactionid
		taskid txnid txid eventid messageid deliveryid webhookid xgithubdelivery correlationid clientmutationid`)
)

// HeaderKey tells what a request header is to a server that sees it twice.
func HeaderKey(name string) callpath.KeyKind {
	if name := squeeze(name); name == "ifmatch" || name == "ifnonematch" || name == "ifunmodifiedsince" {
		return callpath.Conditional
	}
	if kind := FieldKey(name); kind == callpath.Keyed || strings.HasPrefix(squeeze(name), "xms") {
		return kind
	}
	if words := Words(name); len(words) > 1 && words[len(words)-1] == "id" && contents[words[len(words)-2]] {
		return callpath.OperationID
	}
	return callpath.NoKey // a request id in a header is for tracing
}

// FieldKey tells the same of a field of the body or query.
func FieldKey(name string) callpath.KeyKind {
	switch name = squeeze(name); {
	case strings.Contains(name, "idempoten") || vendorKeys[name]:
		return callpath.Keyed
	case operationIDs[name]:
		return callpath.OperationID
	}
	return callpath.NoKey
}

// TellingField reports whether a field of a body or query matters to a rule.
func TellingField(name string) bool {
	return FieldKey(name) != callpath.NoKey || streamParams[squeeze(name)]
}

var retryLibraries = vocabularyOf("retry retries retrier retryable retryablehttp retrypolicy backoff resty heimdall req failsafe failsafehttp failsafegrpc wait")

// IsRetryLibrary reports whether a package is one that people pick for its retries.
func IsRetryLibrary(path string) bool { return retryLibraries.in(path) }

var harnesses = []string{"github.com/ory/dockertest", "github.com/testcontainers/", "github.com/cucumber/godog", "github.com/onsi/ginkgo", "github.com/onsi/gomega"}

// IsForTests reports whether a function is of a framework or harness that only tests use.
func IsForTests(function string) bool {
	return slices.ContainsFunc(harnesses, func(path string) bool { return strings.HasPrefix(function, path) })
}

var testSupport = regexp.MustCompile(`/((e2e|mock|fake)[a-z_]*|tests?|testing|[a-z]*test_?(utils?|helpers?|support|kit|env|lib|tools|suite|framework))$|/(tests?|e2e)/[^/]+$|/tests?/(integration|e2e)/`)

var testFolder = regexp.MustCompile(`^(v\d+/)?(integration|acceptance)(/|$)|(^|/)(e2e|test_?(utils?|helpers?|support))/`)

// SupportsTests reports whether a package is named as one that only tests import.
func SupportsTests(pkg string) bool {
	below := strings.SplitN(pkg, "/", 4)                                                                                                            // a host, an owner and a name come first
	return testSupport.MatchString(pkg) || len(below) == 4 && testFolder.MatchString(below[3]) || path.Base(pkg) == path.Base(path.Dir(pkg))+"test" // as in net/http/httptest
}

// baseName returns a function's own name, or for a closure that of its parent.
func baseName(function string) string {
	function, _, _ = strings.Cut(function, "$")
	return function[strings.LastIndexAny(function, ".:")+1:]
}

var plainSenders = vocabularyOf("post patch do send request req json http with body raw call context ctx form retry api make exec execute")

// IsPlainSender reports whether a function's name says nothing of what it sends.
func IsPlainSender(function string) bool {
	return !slices.ContainsFunc(Words(baseName(function)), func(word string) bool { return !plainSenders[word] })
}

var converters = vocabularyOf("string parse must from bytes urn marshal unmarshal value scan hash sha md version variant time")

// OnlyConverts reports whether a function of a package of random ids gives
// another form of the id that it is given.
func OnlyConverts(name string) bool {
	words := Words(name)
	return name == "Must" || name == "NewSHA1" || name == "NewMD5" || name == "NewV3" || name == "NewV5" ||
		len(words) > 0 && converters[words[0]] && !slices.Contains(words, "new") && !slices.Contains(words, "generate")
}

var (
	polls     = vocabularyOf("wait await poll")
	readiness = vocabularyOf("alive ready up healthy reachable")
	cleanUps  = vocabularyOf("abort cancel cleanup clean close delete remove release rollback shutdown stop unlock deregister unregister")
)

var (
	credentials = vocabularyOf("token tokens credential credentials auth authorize authorization authorizer authenticate login")
	renewals    = vocabularyOf("token fresh refresh retrieve")
)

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

var health = vocabularyOf("health healthy ready readiness alive")

// IsAboutHealth reports whether a function is named for whether something is up.
func IsAboutHealth(function string) bool { return health.in(baseName(function)) }

var probes = vocabularyOf("healthz readyz livez ready readiness liveness startup")

// IsProbe reports whether a URL's path is one that says if a server is up.
func IsProbe(urlPath string) bool { return probes[path.Base(urlPath)] }

// LooksLikeCleanUp reports whether a function is named for undoing or ending something.
func LooksLikeCleanUp(function string) bool { return startsWith(function, cleanUps) }

func startsWith(function string, verbs vocabulary) bool {
	words := Words(baseName(function))
	return len(words) > 0 && verbs[words[0]]
}

var examples = regexp.MustCompile(`/_?(examples?|samples?|demos?)(/|$)`)

// IsExample reports whether a package is in a folder of examples.
func IsExample(pkg string) bool { return examples.MatchString(pkg) }

var shells = vocabularyOf("ssh scp sftp")

// IsAboutSSH reports whether a function, or its package, is named for SSH.
func IsAboutSSH(function string) bool { return shells.in(function) }

var loggers = vocabularyOf("log logs logger logging")

// IsLogger reports whether a package is named as one that writes logs.
func IsLogger(pkg string) bool { return loggers[path.Base(pkg)] }

// MatchesText reports whether a function of the standard library tests the form of a text.
func MatchesText(function string) bool {
	return function == "strings:HasPrefix" || function == "regexp:Regexp.MatchString" || function == "regexp:MatchString"
}

var (
	reads  = vocabularyOf("get head list describe")
	writes = vocabularyOf("put patch update delete create")
)

// LooksLikeRead reports whether an HTTP method, or an SDK's operation, only asks.
func LooksLikeRead(method string) bool { return startsWith(method, reads) }

// LooksLikeWrite reports whether it changes something. A POST may do either.
func LooksLikeWrite(method string) bool { return startsWith(method, writes) }

// HasInterceptors reports whether a package calls the user's funcs only to pass a request through them.
func HasInterceptors(pkg string) bool {
	return pkg == "google.golang.org/grpc" || pkg == "connectrpc.com/connect" || pkg == "github.com/bufbuild/connect-go"
}
