// Package keys retries writes, with and without something that makes that safe.
package keys

import (
	crand "crypto/rand"
	"encoding/json"
	"net/http"
	"strings"

	"example.com/engine/remote"
)

func retry(op func() error) (err error) {
	for n := range 3 {
		if err = op(); err == nil {
			break
		}
		remote.Pause(n)
	}
	return err
}

func write(method, path, body string, header ...string) error {
	req, err := http.NewRequest(method, "https://bank.example"+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	if len(header) == 2 {
		req.Header.Set(header[0], header[1])
	}
	return remote.Send(req)
}

func NoKey() error {
	return retry(func() error { return write("POST", "/transfers", "{}") }) // want nonidempotentretry `no idempotency key`
}

func Patch() error {
	return retry(func() error { return write("PATCH", "/balance", `{"add": 5}`) }) // want nonidempotentretry
}

func Put() error { return retry(func() error { return write("PUT", "/address", "{}") }) }

func FreshKey() error {
	return retry(func() error { return write("POST", "/refunds", "{}", "Idempotency-Key", crand.Text()) }) // want nonidempotentretry `new`
}

func OneKey() error {
	key := crand.Text()
	return retry(func() error { return write("POST", "/payouts", "{}", "x-idempotency-key", key) })
}

func VendorKey(key string) error {
	return retry(func() error { return write("POST", "/captures", "{}", "PayPal-Request-Id", key) })
}

func Conditional(etag string) error {
	return retry(func() error { return write("PATCH", "/limits", "{}", "If-Match", etag) })
}

func KeyInBody(cents int) error {
	body, _ := json.Marshal(struct {
		Cents          int
		IdempotencyKey string
	}{cents, crand.Text()})
	return retry(func() error { return write("POST", "/deposits", string(body)) })
}

func IDInBody(cents int) error {
	body, _ := json.Marshal(struct {
		Cents     int
		RequestID string
	}{cents, crand.Text()})
	return retry(func() error { return write("POST", "/fees", string(body)) }) // want nonidempotentretry?
}

func Search() error {
	return retry(func() error { return write("POST", "/search", "{}") }) // want nonidempotentretry?
}

func Token() error {
	return retry(func() error { return write("POST", "/oauth/token", "") }) // want nonidempotentretry?
}

func AnyMethod(method string) error {
	return retry(func() error { return write(method, "/accounts", "{}") }) // want nonidempotentretry?
}
