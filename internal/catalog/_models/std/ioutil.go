//reslint:package io/ioutil

package ioutil

import "io"

func NopCloser(r io.Reader) io.ReadCloser { return io.NopCloser(r) }
