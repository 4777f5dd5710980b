// Command settings takes its timeouts from flags, the environment and a file.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"net/http"
	"os"
	"strconv"
	"time"

	"example.com/engine/remote"
)

var (
	wait    = flag.Duration("wait", 5*time.Second, "how long to wait for the index")
	patient = flag.Duration("upload-wait", 0, "how long to wait for the store")
)

func main() {
	flag.Parse()
	index := &http.Client{Timeout: *wait}
	log.Print(remote.Check(index.Get("https://index.example/")))

	store := &http.Client{Timeout: *patient} // want notimeout?
	log.Print(remote.Check(store.Get("https://store.example/")))

	seconds, err := strconv.Atoi(os.Getenv("MIRROR_TIMEOUT"))
	if err != nil {
		seconds = 10
	}
	mirror := &http.Client{Timeout: time.Duration(seconds) * time.Second}
	log.Print(remote.Check(mirror.Get("https://mirror.example/")))

	config := struct{ Timeout time.Duration }{time.Minute}
	if err := json.NewDecoder(os.Stdin).Decode(&config); err != nil {
		log.Fatal(err)
	}
	cache := &http.Client{Timeout: config.Timeout}
	log.Print(remote.Check(cache.Get("https://cache.example/")))
}
