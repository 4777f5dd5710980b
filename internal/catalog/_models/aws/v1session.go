//reslint:package github.com/aws/aws-sdk-go/aws/session

package session

import (
	aws ".."
	"reslint/model"
)

type Session struct{ Config *aws.Config }

type Options struct{ Config aws.Config }

func New(configs ...*aws.Config) *Session                 { return &Session{aws.NewConfig().Copy(configs...)} }
func NewSession(configs ...*aws.Config) (*Session, error) { return New(configs...), model.Local() }
func NewSessionWithOptions(o Options) (*Session, error)   { return NewSession(&o.Config) }
func Must(s *Session, _ error) *Session                   { return s }
func (s *Session) Copy(configs ...*aws.Config) *Session   { return &Session{s.Config.Copy(configs...)} }
