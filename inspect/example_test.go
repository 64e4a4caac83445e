package inspect_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/inspect"
)

func Example() {
	inspector := inspect.New()
	s := coroutine.New(inspector.Option())
	defer s.Close()

	mux := http.NewServeMux()
	mux.Handle("/debug/coroutine/", inspector.Local())

	// A game would serve mux beside its loop:
	//	go http.ListenAndServe("localhost:6060", mux)
	response := httptest.NewRecorder()
	mux.ServeHTTP(response, httptest.NewRequest("GET", "http://localhost:6060/debug/coroutine/", nil))
	fmt.Println(response.Code, response.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}

// Another site cannot read the page, even if its name leads to this machine.
func ExampleInspector_Local() {
	handler := inspect.New().Local()
	for _, host := range []string{"localhost:6060", "[::1]:6060", "cheats.example:6060"} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest("GET", "http://"+host+"/", nil))
		fmt.Println(host, response.Code)
	}
	// Output:
	// localhost:6060 200
	// [::1]:6060 200
	// cheats.example:6060 403
}
