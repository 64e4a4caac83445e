package inspect

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Local returns a handler that serves the inspector, but answers 403 Forbidden unless the
// request's Host is localhost or a loopback address.
//
// Listening on loopback is not enough by itself. A web page that you visit can point its
// own name at 127.0.0.1, and then read from any port there. Its requests still have that
// name as their Host. Local does not look at who connects, so listen on loopback as well.
func (i *Inspector) Local() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if isLocal(request.Host) {
			i.ServeHTTP(w, request)
		} else {
			http.Error(w, "The inspector answers only at localhost or a loopback address, such as 127.0.0.1.",
				http.StatusForbidden)
		}
	})
}

func isLocal(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name) // a name gives the zero Addr, which is not loopback
	return strings.EqualFold(name, "localhost") || address.IsLoopback()
}
