// Package integration tests reslint as people install and run it: with the go
// command, pre-commit, reviewdog, GitHub Actions and GitLab CI. The commands
// and settings come from the snippets in the manual. With -short it is skipped.
package integration
