//go:build !js

package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/inspect"
)

var inspectPort = flag.String("inspect", "", "serve the inspector on this `port` of 127.0.0.1; 0 picks one")

// serveInspector starts the inspector if it was asked for, and returns the
// options that connect a scheduler to it. The flag is a port and not an
// address, so that no other machine can be let in by mistake.
func serveInspector() ([]coroutine.Option, error) {
	if *inspectPort == "" {
		return nil, nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", *inspectPort))
	if err != nil {
		return nil, fmt.Errorf("-inspect needs a free port: %w", err)
	}
	inspector := inspect.New()
	mux := http.NewServeMux()
	mux.Handle("/debug/coroutine/", inspector.Local())
	go func() { log.Print(http.Serve(listener, mux)) }()
	log.Printf("inspector: http://%v/debug/coroutine/", listener.Addr())
	return []coroutine.Option{inspector.Option()}, nil
}
