//reslint:package math

package math

func Pow(x, y float64) float64
