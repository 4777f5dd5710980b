package svc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

var httpClient = &http.Client{Timeout: 10 * time.Second}

// StatusError is a reply other than 200.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return fmt.Sprintf("unexpected status %d", e.Code) }

func get(ctx context.Context, u string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, u, nil)
	if err != nil {
		return nil, err
	}
	resp, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, &StatusError{Code: resp.StatusCode}
	}
	return io.ReadAll(resp.Body)
}

func transient(err error) bool {
	var se *StatusError
	if errors.As(err, &se) {
		return se.Code >= 500
	}
	return err != nil
}

type Cluster struct {
	mu      sync.Mutex
	members []string
}

func NewCluster(members []string) *Cluster { return &Cluster{members: members} }
func (c *Cluster) leader() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.members[0]
}
func (c *Cluster) markFailed(m string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	slog.Warn("member failed", "member", m)
	c.members = append(c.members[1:], c.members[0])
}
func (c *Cluster) Read(ctx context.Context, key string) (b []byte, err error) {
	for try := 0; try < 3; try++ {
		m := c.leader()
		b, err = get(ctx, m+"/v1/kv/"+key)
		if !transient(err) {
			return b, err
		}
		c.markFailed(m)
	}
	return nil, err
}
