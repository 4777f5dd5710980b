// Package credentials sends a request again after it has renewed a token.
package credentials

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"example.com/engine/remote"
)

type Session struct{ token string }

func (s *Session) login() error {
	resp, err := remote.Client.Get("https://auth.example/login")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(&s.token)
}

func (s *Session) post(body io.Reader) (*http.Response, error) {
	req, _ := http.NewRequest("POST", "https://crm.example/contacts", body)
	req.Header.Set("Authorization", "Bearer "+s.token)
	return remote.Client.Do(req)
}

func (s *Session) Add(contact []byte) error {
	resp, err := s.post(bytes.NewReader(contact))
	if err == nil && resp.StatusCode == http.StatusUnauthorized {
		resp.Body.Close()
		if err := s.login(); err != nil {
			return err
		}
		resp, err = s.post(bytes.NewReader(contact))
	}
	return remote.Check(resp, err)
}

func (s *Session) AddFromSpentBody(contact []byte) error {
	body := bytes.NewReader(contact)
	resp, err := s.post(body)
	if err == nil && resp.StatusCode == http.StatusUnauthorized {
		resp.Body.Close()
		if err := s.login(); err != nil {
			return err
		}
		resp, err = s.post(body) // want spentretry?
	}
	return remote.Check(resp, err)
}
