//reslint:package math/rand

package rand

func Float64() float64
func Int63n(n int64) int64
