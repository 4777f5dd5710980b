package ethereum

import (
	"context"
	"net/http"
	"path/filepath"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi/bind"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"
)

func height(c *ethclient.Client, err error) error {
	if err == nil {
		_, err = c.BlockNumber(context.Background())
	}
	return err
}

func call(c *rpc.Client, err error) error {
	if err != nil {
		return err
	}
	return c.Call(nil, "eth_chainId")
}

func Unseen(c *ethclient.Client) error { return height(c, nil) }
func UnseenRPC(c *rpc.Client) error    { return call(c, nil) }
func UnseenUnder(c *rpc.Client) error  { return height(ethclient.NewClient(c), nil) }
func UnseenHTTP(c *http.Client) error  { return call(rpc.DialHTTPWithClient("https://node.example", c)) }
func Socket() error                    { return height(ethclient.Dial("/run/node.sock")) }
func Pipe() error                      { return height(ethclient.Dial(`\\.\pipe\node`)) }
func SocketIn(dir string) error        { return height(ethclient.Dial(dir + "/geth.ipc")) }
func SocketJoined(dir string) error    { return height(ethclient.Dial(filepath.Join(dir, "geth.ipc"))) }
func IPC(path string) error            { return call(rpc.DialIPC(context.Background(), path)) }
func InProcess() error                 { return call(rpc.DialInProc(rpc.NewServer()), nil) }
func Websocket(host string) error      { return height(ethclient.Dial("wss://" + host)) }

func UnseenOptions(opts ...rpc.ClientOption) error {
	return call(rpc.DialOptions(context.Background(), "https://node.example", opts...))
}

func Heads(url string, heads chan *types.Header) error {
	c, err := ethclient.Dial(url)
	if err != nil {
		return err
	}
	_, err = c.SubscribeNewHead(context.Background(), heads)
	return err
}

func Receipt(c *ethclient.Client, hash common.Hash) *types.Receipt {
	for range 60 {
		if receipt, err := c.TransactionReceipt(context.Background(), hash); err == nil {
			return receipt
		}
		time.Sleep(time.Second)
	}
	return nil
}

func Mined(ctx context.Context, url string, tx *types.Transaction) error {
	c, err := ethclient.DialContext(ctx, url)
	if err != nil {
		return err
	}
	_, err = bind.WaitMined(ctx, c, tx)
	return err
}
