package transportgetter

import "net/http"

// Handing out the shared transport does not give every call in the program a timeout.
func Transport() *http.Transport { return http.DefaultTransport.(*http.Transport) }
