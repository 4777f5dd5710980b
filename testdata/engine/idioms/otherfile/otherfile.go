package otherfile

import (
	"net/url"

	"example.com/engine/idioms/web"
)

func Release(base *url.URL) error {
	if err := web.Get(locate(base, "signed").String()); err == nil {
		return nil
	}
	return web.Get(locate(base, "plain").String())
}

func locate(base *url.URL, name string) *url.URL { return base.ResolveReference(&url.URL{Path: name}) }
