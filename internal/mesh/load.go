package mesh

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/source"
)

// The limits on one manifest.
const (
	maxSize   = 16 // MiB
	maxDepth  = 200
	maxValues = 5_000_000 // with each alias written out
)

// Load reads the YAML and JSON files in a folder and below it, or one file.
func Load(root string) (*Mesh, error) {
	resolved, err := filepath.Abs(root)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", root, cmp.Or(errors.Unwrap(err), err))
	}
	m, digest := &Mesh{}, sha256.New()
	err = filepath.WalkDir(resolved, func(file string, entry fs.DirEntry, err error) error {
		hidden := file != resolved && strings.HasPrefix(filepath.Base(file), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case hidden || entry.IsDir() || file != resolved && !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file))):
			return nil
		}
		data, err := source.ReadDocument(file, maxSize)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(digest, "%q %x\n", file, sha256.Sum256(data))
		return m.readFile(file, data)
	})
	if err != nil {
		return nil, err
	}
	if m.tables == nil && !m.istio.pos.IsValid() {
		return nil, fmt.Errorf("%s holds no Istio or Envoy configuration", root)
	}
	m.tables, m.Digest = append(m.tables, m.istio.tables()...), fmt.Sprintf("%x", digest.Sum(nil))
	return m, nil
}

// A document is a file, or a text within one, as a ConfigMap has.
type document struct {
	file   string
	within *yaml.Node // the text, or nil
	above  int        // lines of the file before it
	values int
}

func (d *document) pos(at position) ir.Pos {
	switch {
	case d.within == nil:
		return ir.Pos{File: d.file, Line: d.above + at.line, Col: at.col}
	case d.within.Style == yaml.LiteralStyle:
		return ir.Pos{File: d.file, Line: d.above + d.within.Line + at.line, Col: 1}
	}
	return ir.Pos{File: d.file, Line: d.above + d.within.Line, Col: d.within.Column}
}

// readFile splits off JSON values that follow one another, as jq writes them.
// YAML reads each of them, but wants a marker between.
func (m *Mesh) readFile(file string, data []byte) error {
	start, above := 0, 0
	for dec := json.NewDecoder(bytes.NewReader(data)); dec.Decode(&struct{}{}) == nil && dec.More(); {
		value := data[start:dec.InputOffset()]
		if err := m.read(&document{file: file, above: above}, value); err != nil {
			return err
		}
		start, above = start+len(value), above+bytes.Count(value, []byte("\n"))
	}
	return m.read(&document{file: file, above: above}, data[start:])
}

func (m *Mesh) read(in *document, data []byte) error {
	for dec := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		err := dec.Decode(&doc)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			if err = in.prepare(&doc, 0); err == nil {
				err = m.search(in, &doc, listener{})
			}
		case strings.Contains(err.Error(), "exceeded max depth"):
			err = errTooDeep
		default:
			if at := templateTag.FindIndex(data); at != nil {
				err = &valueError{position{1 + bytes.Count(data[:at[1]], []byte("\n")), 1}, unrendered}
			}
		}
		if err != nil {
			return in.explain(err)
		}
	}
}

var (
	errTooDeep  = fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)
	templateTag = regexp.MustCompile(`(?m)^[^"'#\n]*\{[{%]`)
	yamlError   = regexp.MustCompile(`line (\d+): (?:cannot unmarshal !!(\w+)|(.*))`)
)

// fileError is an error that already names its file.
type fileError struct{ error }

// explain gives an error its file and line, and takes Go's types out of it.
func (d *document) explain(err error) error {
	if _, ok := errors.AsType[fileError](err); ok {
		return err
	}
	bad, ok := errors.AsType[*valueError](err)
	if m := yamlError.FindStringSubmatch(err.Error()); !ok && m != nil {
		found := cmp.Or(map[string]string{"map": "keys and values", "seq": "a list"}[m[2]], "this value")
		bad = &valueError{message: cmp.Or(m[3], "did not expect "+found+" here")}
		_, _ = fmt.Sscan(m[1], &bad.at.line)
	}
	if bad == nil {
		return fileError{fmt.Errorf("%s: %w", d.file, err)}
	}
	return fileError{fmt.Errorf("%s:%d: %w", d.file, d.pos(bad.at).Line, bad)}
}

// prepare checks the limits, and folds keys to the lower-case names that the
// decoder gives to fields: retry_policy and retryPolicy are both valid.
func (d *document) prepare(n *yaml.Node, depth int) error {
	switch d.values++; {
	case depth > maxDepth:
		return errTooDeep
	case d.values > maxValues:
		return fmt.Errorf("holds more than the limit of %d values", maxValues)
	case n.Kind == yaml.AliasNode:
		return d.prepare(n.Alias, depth+1)
	}
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			if child.Kind == yaml.MappingNode { // {{ name }} is valid YAML
				return &valueError{positionOf(child), unrendered}
			}
			child.Value = strings.ToLower(strings.ReplaceAll(child.Value, "_", ""))
		}
		if err := d.prepare(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// field returns the value of a key, or an empty node.
func field(n *yaml.Node, key string) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return cmp.Or(n.Content[i+1].Alias, n.Content[i+1])
		}
	}
	return &yaml.Node{}
}

var embedded = regexp.MustCompile(`(virtual_hosts|virtualHosts|defaultHttpRetryPolicy)"?\s*:`)

// search finds the configuration at any depth, as lists, bootstrap files,
// dumps and operators each wrap it in their own way.
func (m *Mesh) search(in *document, n *yaml.Node, on listener) error {
	if n.Kind == yaml.ScalarNode && in.within == nil && embedded.MatchString(n.Value) {
		return m.read(&document{file: in.file, above: in.above, within: n}, []byte(n.Value))
	}
	if kind := field(n, "kind").Value; kind != "" && field(n, "apiversion").Value != "" {
		if err := m.istio.readObject(in, n, kind); err != nil {
			return err
		}
		if !strings.HasSuffix(kind, "List") && !slices.Contains([]string{"ConfigMap", "IstioOperator", "Istio"}, kind) {
			return nil
		}
	}
	if field(n, "filterchains").Kind != 0 || field(n, "defaultfilterchain").Kind != 0 {
		if err := n.Decode(&on); err != nil {
			return err
		}
	}
	if retries := field(n, "defaulthttpretrypolicy"); retries.Kind == yaml.MappingNode {
		var r istioRetries
		if err := retries.Decode(&r); err != nil {
			return err
		}
		r.PerTryTimeout.value = duration{} // it cannot be set for the whole mesh
		m.istio.retry, m.istio.pos = r.policy(in), cmp.Or(m.istio.pos, in.pos(positionOf(retries)))
	}
	for _, host := range field(n, "virtualhosts").Content {
		var v virtualHost
		if field(host, "domains").Kind == 0 {
			continue // some other program's
		}
		if err := host.Decode(&v); err != nil {
			return err
		}
		m.tables = append(m.tables, v.table(in, on))
	}
	metadata := field(n, "metadata") // an annotation may hold a copy of the object, as last applied
	for _, child := range n.Content {
		if child == metadata {
			continue
		}
		if err := m.search(in, child, on); err != nil {
			return err
		}
	}
	return nil
}

// readObject takes what matters from a Kubernetes object.
func (is *istio) readObject(in *document, n *yaml.Node, kind string) error {
	group, _, _ := strings.Cut(field(n, "apiversion").Value, "/")
	labels, pos := field(field(n, "metadata"), "labels"), in.pos(positionOf(n))
	if strings.HasSuffix(group, ".istio.io") || field(labels, "istio-injection").Value == "enabled" || field(labels, "istio.io/rev").Value != "" {
		is.pos = cmp.Or(is.pos, pos)
	}
	switch group + " " + kind {
	case "networking.istio.io VirtualService":
		is.virtual = append(is.virtual, virtualService{in: in})
		return n.Decode(&is.virtual[len(is.virtual)-1])
	case "networking.istio.io ServiceEntry", "v1 Service":
		is.services = append(is.services, knownService{pos: pos})
		return n.Decode(&is.services[len(is.services)-1])
	}
	if group == "networking.istio.io" && field(field(n, "spec"), "http").Kind != 0 {
		return want("the kind VirtualService", field(n, "kind"))
	}
	return nil
}
