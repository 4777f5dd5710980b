package setups

import (
	"context"
	"net/http"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/accounts/abi/bind"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/hashicorp/go-retryablehttp"
)

func height(ctx context.Context, c *ethclient.Client) error {
	_, err := c.BlockNumber(ctx)
	return err
}

func LoopOverEthclient(url string) error {
	c, err := ethclient.Dial(url)
	if err != nil {
		return err
	}
	return twice(func() error { return height(context.Background(), c) })
}

func EthereumOverRetryablehttp(url string) error {
	inner := retryablehttp.NewClient()
	inner.RetryMax, inner.RetryWaitMin, inner.RetryWaitMax, inner.Logger = 2, tiny, tiny, nil
	c, err := rpc.DialHTTPWithClient(url, inner.StandardClient())
	if err != nil {
		return err
	}
	return c.Call(nil, "eth_chainId")
}

func SilentEthclient(url string) error {
	c, err := ethclient.Dial(url)
	if err != nil {
		return err
	}
	return height(context.Background(), c)
}

func SilentEthclientDialDeadline(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	c, err := ethclient.DialContext(ctx, url)
	if err != nil {
		return err
	}
	return height(context.Background(), c)
}

func SilentEthclientDeadline(url string) error {
	c, err := ethclient.Dial(url)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	return height(ctx, c)
}

func SilentEthereumCall(url string) error {
	c, err := rpc.DialHTTP(url)
	if err != nil {
		return err
	}
	return c.Call(nil, "eth_chainId")
}

func SilentEthereumBatch(url string) error {
	c, err := rpc.Dial(url)
	if err != nil {
		return err
	}
	return c.BatchCall([]rpc.BatchElem{{Method: "eth_chainId"}})
}

func SilentEthereumClientTimeout(url string) error {
	c, err := rpc.DialHTTPWithClient(url, &http.Client{Timeout: brief})
	if err != nil {
		return err
	}
	return c.CallContext(context.Background(), nil, "eth_chainId")
}

func withOptions(url string, opts ...rpc.ClientOption) error {
	c, err := rpc.DialOptions(context.Background(), url, opts...)
	if err != nil {
		return err
	}
	return height(context.Background(), ethclient.NewClient(c))
}

func SilentEthereumOption(url string) error { return withOptions(url, rpc.WithHeader("X-Team", "a")) }

func SilentEthereumOptionTimeout(url string) error {
	return withOptions(url, rpc.WithHTTPClient(&http.Client{Timeout: brief}), rpc.WithHeader("X-Team", "a"))
}

// contract calls a method as the bindings that abigen writes do.
func contract(url string, opts *bind.CallOpts) error {
	c, err := ethclient.Dial(url)
	if err != nil {
		return err
	}
	methods := abi.ABI{Methods: map[string]abi.Method{"owner": {}}}
	return bind.NewBoundContract(common.Address{}, methods, c, c, c).Call(opts, nil, "owner")
}

func SilentContract(url string) error { return contract(url, nil) }

func SilentContractNoContext(url string) error { return contract(url, &bind.CallOpts{Pending: true}) }

func SilentContractDeadline(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	return contract(url, &bind.CallOpts{Context: ctx})
}
