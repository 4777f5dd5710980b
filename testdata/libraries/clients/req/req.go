package req

import (
	"time"

	"github.com/imroc/req/v3"
)

func Default() error {
	_, err := req.Get("http://shop/orders")
	return err
}

func TimeoutOff() error {
	c := req.C().SetTimeout(0) // want notimeout
	_, err := c.R().Get("http://shop/orders")
	return err
}

func FixedWait() error {
	c := req.C().SetCommonRetryCount(2) // want nojitter
	_, err := c.R().Get("http://shop/orders")
	return err
}

func Backoff() error {
	c := req.C().SetCommonRetryCount(2).SetCommonRetryBackoffInterval(time.Second, time.Minute)
	_, err := c.R().Get("http://shop/orders")
	return err
}

func OutOfSight(c *req.Client) error {
	_, err := c.R().SetBody("{}").Post("http://shop/orders")
	return err
}
