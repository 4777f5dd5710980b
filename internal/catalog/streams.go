package catalog

import (
	"slices"
	"strings"
)

var (
	streamParams  = vocabularyOf("watch wait follow stream streaming subscribe longpoll sse")
	setsUp        = vocabularyOf("create delete set setup init configure")
	consumers     = vocabularyOf("receive consume listen")
	longPolls     = vocabularyOf("watch longpoll")
	subscriptions = vocabularyOf("subscribe stream streaming tail follow")
	streamFuncs   = vocabularyOf("watch stream streaming subscribe longpoll sse tail follow proxy tunnel websocket attach")
)

// StreamTarget reports whether a URL asks for a reply that stays open.
func StreamTarget(url string) bool {
	path, query, _ := strings.Cut(withoutHoles(url), "?")
	path = strings.TrimRight(path, "/ ")
	return strings.Count(path, "/") > 2*strings.Count(path, "://") && streamParams.in(path[strings.LastIndexByte(path, '/'):]) || streamParams.in(query)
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
