package collected

import "example.com/engine/remote"

func Notify(urls []string) {
	var due []string
	count := func() int { return len(due) } // so that the list is kept in a variable
	for _, url := range urls {
		due = append(due, "http://hooks.test/"+url)
	}
	println(count())
	for _, url := range due {
		go remote.Get(url) // want unboundedfanout
	}
}
