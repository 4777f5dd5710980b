package gifts

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/google/uuid"
)

type Meta struct {
	Source string `json:"source"`
	Once   string `json:"idempotency_key,omitempty"`
}

func (m *Meta) prepare() {
	m.Source = "web"
	m.Once = uuid.NewString()
}

type writable interface{ prepare() }

type IssueCard struct {
	Meta
	Email string `json:"email"`
	Cents int    `json:"amount"`
}

var hc = &http.Client{Timeout: 8 * time.Second}

func write[T writable](path string, msg T) error {
	op := func() error {
		msg.prepare()
		var buf bytes.Buffer
		if err := json.NewEncoder(&buf).Encode(msg); err != nil {
			return backoff.Permanent(err)
		}
		resp, err := hc.Post("https://gifts.example"+path, "application/json", &buf)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode >= 500 {
			return errors.New(resp.Status)
		}
		return nil
	}
	return backoff.Retry(op, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func Issue(email string, cents int) error {
	return write("/cards", &IssueCard{Email: email, Cents: cents})
}
