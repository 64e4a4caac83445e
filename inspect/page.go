package inspect

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io"
	"net/http"
	"strings"
	"sync"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed script
	scripts embed.FS
)

// pageScript joins the files of the script. They share one scope, and each may use
// the others once all have run.
func pageScript() string {
	script := `"use strict";` + "\n"
	for _, name := range []string{"text", "panels", "troubles", "tasks", "plot", "frames", "restart", "poll"} {
		text, _ := scripts.ReadFile("script/" + name + ".js") // it is embedded
		script += string(text)
	}
	return script
}

// page returns the page as one document, and a content security policy that lets
// it run its own script and style, and talk only to where it came from.
var page = sync.OnceValues(func() (document, policy string) {
	// A browser hashes the text after it has turned CRLF, as from a checkout on
	// Windows, into LF.
	style, script := strings.ReplaceAll(pageCSS, "\r\n", "\n"), strings.ReplaceAll(pageScript(), "\r\n", "\n")
	document = strings.NewReplacer(
		"<style></style>", "<style>"+style+"</style>",
		"<script></script>", "<script>"+script+"</script>",
	).Replace(pageHTML)
	policy = "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; " +
		"style-src " + hashSource(style) + "; script-src " + hashSource(script)
	return document, policy
})

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func servePage(w http.ResponseWriter) {
	document, policy := page()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	_, _ = io.WriteString(w, document) // it fails only if the client has gone
}
