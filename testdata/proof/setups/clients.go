package setups

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"

	"github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/go-resty/resty/v2"
	"github.com/gojek/heimdall/v7/httpclient"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/valyala/fasthttp"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	resty3 "resty.dev/v3"
)

func retryable(retries int) *retryablehttp.Client {
	c := retryablehttp.NewClient()
	c.RetryMax, c.RetryWaitMin, c.RetryWaitMax, c.Logger = retries, tiny, tiny, nil
	return c
}

func Retryablehttp(url string) error {
	c := retryablehttp.NewClient()
	c.RetryWaitMax, c.Logger = tiny, nil
	return check(c.Get(url))
}

func BackoffOverRetryablehttp(url string) error {
	c := retryable(2).StandardClient()
	return backoff.Retry(func() error { return check(c.Get(url)) }, backoff.WithMaxRetries(backoff.NewConstantBackOff(tiny), 3))
}

func PostRetryablehttp(url string) error { return post(retryable(2).StandardClient(), url, "") }

func PostRetryablehttpWithKey(url string) error {
	return post(retryable(2).StandardClient(), url, rand.Text())
}

func PostWithKeyPerAttempt(url string) error {
	return twice(func() error { return post(http.DefaultClient, url, rand.Text()) })
}

func PostResty(url string) error {
	_, err := resty.New().SetBaseURL(url).SetRetryCount(2).SetRetryWaitTime(tiny).R().SetBody(map[string]int{"n": 1}).Post("/orders")
	return err
}

func RestyCondition(url string) error {
	c := resty.New().SetRetryCount(3).SetRetryWaitTime(tiny)
	c.AddRetryCondition(func(r *resty.Response, _ error) bool { return r.StatusCode() >= 500 })
	_, err := c.R().Get(url)
	return err
}

func RestyAfterError(url string) error {
	_, err := resty.New().SetRetryCount(1).SetRetryWaitTime(tiny).AddRetryAfterErrorCondition().R().Get(url)
	return err
}

func LoopOverRestyOverRetryablehttp(url string) error {
	c := resty.NewWithClient(retryable(1).StandardClient()).SetRetryCount(2).SetRetryWaitTime(tiny)
	return twice(func() error {
		_, err := c.R().Get(url)
		return err
	})
}

func RestyV3(url string) error {
	_, err := resty3.New().SetRetryCount(2).SetRetryWaitTime(tiny).AddRetryConditions(resty3.RetryConditionStatus5XX).R().Get(url)
	return err
}

func PostRestyV3(url string) error {
	_, err := resty3.New().SetRetryCount(2).SetRetryWaitTime(tiny).AddRetryConditions(resty3.RetryConditionStatus5XX).R().Post(url + "/orders")
	return err
}

func PostRestyV3Allowed(url string) error {
	c := resty3.New().SetRetryCount(2).SetRetryWaitTime(tiny).AddRetryConditions(resty3.RetryConditionStatus5XX)
	_, err := c.R().SetRetryAllowNonIdempotent(true).Post(url + "/orders")
	return err
}

func Heimdall(url string) error {
	return check(httpclient.NewClient(httpclient.WithRetryCount(2)).Get(url, nil))
}

func PostFailsafehttp(url string) error {
	return post(&http.Client{Transport: failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())}, url, "")
}

func fast(method, url string) *fasthttp.Request {
	req := fasthttp.AcquireRequest()
	req.SetRequestURI(url + "/orders")
	req.Header.SetMethod(method)
	return req
}

func Fasthttp(url string) error { return fasthttp.Do(fast("GET", url), fasthttp.AcquireResponse()) }

func PostFasthttp(url string) error {
	return (&fasthttp.Client{}).Do(fast("POST", url), fasthttp.AcquireResponse())
}

func token() oauth2.TokenSource { return oauth2.StaticTokenSource(&oauth2.Token{AccessToken: "dummy"}) }

func OAuthOverRetryablehttp(url string) error {
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, retryable(2).StandardClient())
	return check(oauth2.NewClient(ctx, token()).Get(url))
}

func SilentDefaultClient(url string) error { return get(url) }

func SilentClientTimeout(url string) error { return check((&http.Client{Timeout: brief}).Get(url)) }

func SilentDialTimeout(url string) error {
	return check((&http.Client{Transport: &http.Transport{DialContext: (&net.Dialer{Timeout: 1000 * brief}).DialContext}}).Get(url))
}

func SilentHeaderTimeout(url string) error {
	return check((&http.Client{Transport: &http.Transport{ResponseHeaderTimeout: brief}}).Get(url))
}

func SilentRetryablehttp(url string) error { return check(retryable(1).Get(url)) }

func SilentResty(url string) error {
	_, err := resty.New().R().Get(url)
	return err
}

func SilentRestyTimeout(url string) error {
	_, err := resty.New().SetTimeout(brief).R().Get(url)
	return err
}

func SilentRestyV3Timeout(url string) error {
	_, err := resty3.New().R().SetTimeout(brief).Get(url)
	return err
}

func SilentFasthttp(url string) error {
	return fasthttp.Do(fast("GET", url), fasthttp.AcquireResponse())
}

func SilentFasthttpTimeout(url string) error {
	return fasthttp.DoTimeout(fast("GET", url), fasthttp.AcquireResponse(), brief)
}

func SilentOAuthDeadlineAtConstruction(url string) error {
	ctx, cancel := context.WithTimeout(context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{}), brief)
	defer cancel()
	return check(oauth2.NewClient(ctx, token()).Get(url))
}

func SilentOAuthTokenTimeout(url string) error {
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: brief})
	_, err := (&clientcredentials.Config{TokenURL: url}).Token(ctx)
	return err
}
