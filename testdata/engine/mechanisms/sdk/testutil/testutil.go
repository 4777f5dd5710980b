package testutil

import "example.com/engine/mechanisms/sdk"

func IsUp() bool { return sdk.Ping("http://sdk.test") == nil }
