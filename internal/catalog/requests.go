package catalog

import (
	"slices"
	"strings"
)

const addingVerbs = "create add insert submit charge pay refund transfer order book reserve start trigger enqueue publish append issue invite place"

var (
	harmless = vocabularyOf(`search query queries graphql gql lookup find list get fetch read describe exists check validate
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
	reads        = vocabularyOf("get head list describe")
	writes       = vocabularyOf("put patch update delete create")
	plainSenders = vocabularyOf("post patch do send request req json http with body raw call context ctx form retry api make exec execute")
)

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

// LooksLikeRead reports whether an HTTP method, or an SDK's operation, only asks.
func LooksLikeRead(method string) bool { return startsWith(method, reads) }

// LooksLikeWrite reports whether it changes something. A POST may do either.
func LooksLikeWrite(method string) bool { return startsWith(method, writes) }

// IsPlainSender reports whether a function's name says nothing of what it sends.
func IsPlainSender(function string) bool {
	return !slices.ContainsFunc(Words(baseName(function)), func(word string) bool { return !plainSenders[word] })
}
