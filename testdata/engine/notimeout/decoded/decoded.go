package decoded

import (
	"context"
	"net/http"
	"reflect"
	"time"
)

type Registry struct {
	Timeout *time.Duration `yaml:"timeout"`
}

// Whatever reads the tags is out of sight.
func Tagged() {
	r, ctx := &Registry{Timeout: new(time.Duration)}, context.Background()
	if *r.Timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, *r.Timeout)
		defer cancel()
	}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://registry.internal", nil)
	_, _ = http.DefaultClient.Do(req)
}

type settings struct{ Wait time.Duration }

func fill(target any) { reflect.ValueOf(target).Elem().Field(0).SetInt(int64(time.Second)) }

func Reflected() {
	var s settings
	fill(&s)
	_, _ = (&http.Client{Timeout: s.Wait}).Get("http://registry.internal")
}
