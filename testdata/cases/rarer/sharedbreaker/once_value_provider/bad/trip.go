package trip

import (
	"net/http"
	"net/url"
	"time"

	"example.com/twins/sharedbreaker/once_value_provider/bad/guard"
)

var (
	hc             = &http.Client{Timeout: 4 * time.Second}
	flightsBreaker = guard.Lazy()
	weatherBreaker = flightsBreaker
)

func Flights(to string) ([]byte, error) {
	return flightsBreaker().Execute(func() ([]byte, error) {
		return guard.Body(hc.Get("https://api.airline.example/flights?to=" + url.QueryEscape(to)))
	})
}

func Weather(city string) ([]byte, error) {
	return weatherBreaker().Execute(func() ([]byte, error) {
		return guard.Body(hc.Get("https://meteo.example/cities/" + url.PathEscape(city)))
	})
}
