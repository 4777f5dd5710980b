package main

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"time"

	"example.com/twins/unboundedfanout/executor_interface/bad/exec"
)

func main() {
	hc := &http.Client{Timeout: 5 * time.Second}
	ex := exec.Spawner()
	defer ex.Drain()
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		link := in.Text()
		ex.Submit(func() {
			resp, err := hc.Head(link)
			if err != nil {
				fmt.Println(link, err)
				return
			}
			resp.Body.Close()
			fmt.Println(link, resp.StatusCode)
		})
	}
}
