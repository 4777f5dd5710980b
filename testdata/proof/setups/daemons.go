package setups

import (
	"context"
	"net/http"

	consul "github.com/hashicorp/consul/api"
	miniov6 "github.com/minio/minio-go/v6"
	docker "github.com/moby/moby/client"
)

func init() { miniov6.MaxRetry = 2 } // its waits are long, and have no option

func MinioV6(url string) error {
	c, err := miniov6.NewWithRegion(address(url), "dummy", "dummy", false, "zone-1")
	if err != nil {
		return err
	}
	_, err = c.ListBuckets()
	return err
}

func SilentMinioV6Transport(url string) error {
	c, err := miniov6.NewWithRegion(address(url), "dummy", "dummy", false, "zone-1")
	if err != nil {
		return err
	}
	c.SetCustomTransport(&http.Transport{})
	_, err = c.ListBuckets()
	return err
}

func inspect(url string, option docker.Opt) error {
	c, err := docker.New(option, docker.WithHost("tcp://"+address(url)), docker.WithScheme("http"), docker.WithAPIVersion("1.51"))
	if err != nil {
		return err
	}
	_, err = c.ContainerInspect(context.Background(), "web", docker.ContainerInspectOptions{})
	return err
}

func LoopOverDocker(url string) error {
	return twice(func() error { return inspect(url, docker.WithUserAgent("proof")) })
}

func SilentDocker(url string) error {
	return inspect(url, docker.WithHTTPClient(&http.Client{Transport: &http.Transport{}}))
}

func SilentDockerClientTimeout(url string) error {
	return inspect(url, docker.WithHTTPClient(&http.Client{Transport: &http.Transport{}, Timeout: brief}))
}

func SilentDockerTimeout(url string) error { return inspect(url, docker.WithTimeout(brief)) }

func getKey(config *consul.Config, url string, options *consul.QueryOptions) error {
	config.Address = address(url)
	c, err := consul.NewClient(config)
	if err != nil {
		return err
	}
	_, _, err = c.KV().Get("mode", options)
	return err
}

func LoopOverConsul(url string) error {
	return twice(func() error { return getKey(consul.DefaultConfig(), url, nil) })
}

func SilentConsul(url string) error {
	return getKey(consul.DefaultConfig(), url, &consul.QueryOptions{})
}

func SilentConsulClientTimeout(url string) error {
	return getKey(&consul.Config{HttpClient: &http.Client{Timeout: brief}}, url, nil)
}

func SilentConsulContext(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	return getKey(consul.DefaultConfig(), url, new(consul.QueryOptions).WithContext(ctx))
}
