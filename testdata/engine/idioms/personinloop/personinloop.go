package personinloop

import (
	"bufio"
	"fmt"
	"os"

	"example.com/engine/idioms/web"
)

func Run() error {
	in := bufio.NewScanner(os.Stdin)
	for {
		_, err := web.Client.Post("https://a.example/templates", "", nil)
		if err == nil {
			return nil
		}
		fmt.Fprintln(os.Stderr, "try again?")
		in = bufio.NewScanner(os.Stdin)
		if !in.Scan() {
			return err
		}
	}
}
