package strict

import "example.com/sdk/stockclient"

func Refresh() error {
	return stockclient.Count() // want `^nojitter \(likely\): `
}
