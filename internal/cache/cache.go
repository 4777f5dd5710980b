// Package cache keeps the results of earlier runs on disk.
//
// An entry is one file, named by its key, that starts with a checksum of the
// key and the contents. An entry that is damaged, half written or being written
// by another run therefore reads as missing, and no locks are needed. A cache
// that cannot be written only makes runs slower, so such errors are dropped.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Dir returns the cache folder, or "" if there is to be no cache.
// RESLINT_CACHE names the folder, or is "off".
func Dir() string {
	switch dir := os.Getenv("RESLINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "reslint")
	default:
		return dir
	}
}

// entries is the only thing that the cache makes in Dir, which may be a folder
// that holds other things.
const entries = "reslint-entries"

// Clean removes every entry.
func Clean() error {
	if Dir() == "" {
		return nil
	}
	return os.RemoveAll(filepath.Join(Dir(), entries))
}

// A Key names an entry by all that its contents depend on.
type Key [sha256.Size]byte

// NewKey returns the key for a list of strings.
func NewKey(parts ...string) Key {
	hash := sha256.New()
	buf := make([]byte, 0, 1024)
	for _, part := range parts {
		hash.Write(binary.AppendUvarint(buf, uint64(len(part))))
		for part != "" { // a piece at a time, to spare a copy of each source file
			n := copy(buf[:cap(buf)], part)
			hash.Write(buf[:n])
			part = part[n:]
		}
	}
	return Key(hash.Sum(buf))
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// A Cache is safe for concurrent use. The nil Cache stores nothing.
type Cache struct {
	dir   string
	limit int64 // bytes
}

// Open returns the cache in Dir, or nil if there is to be none.
func Open() *Cache {
	if Dir() == "" {
		return nil
	}
	return &Cache{dir: filepath.Join(Dir(), entries), limit: 512 << 20}
}

func (c *Cache) path(key Key) string { return filepath.Join(c.dir, key.String()) }

func checksum(key Key, data []byte) []byte {
	hash := sha256.New()
	hash.Write(key[:])
	hash.Write(data)
	return hash.Sum(nil)
}

// Get returns what was put under the key.
func (c *Cache) Get(key Key) (data []byte, ok bool) {
	if c == nil {
		return nil, false
	}
	entry, err := os.ReadFile(c.path(key))
	if err != nil || len(entry) < sha256.Size {
		return nil, false
	}
	sum, data := entry[:sha256.Size], entry[sha256.Size:]
	if !bytes.Equal(sum, checksum(key, data)) {
		return nil, false
	}
	_ = os.Chtimes(c.path(key), time.Time{}, time.Now()) // trim keeps what is in use
	return data, true
}

// Put stores data under the key, if it can.
func (c *Cache) Put(key Key, data []byte) {
	if c == nil || os.MkdirAll(c.dir, 0o777) != nil {
		return
	}
	if err := os.WriteFile(c.path(key), append(checksum(key, data), data...), 0o666); err != nil {
		_ = os.Remove(c.path(key)) // on a full disk, give the space back
		return
	}
	if c.tally(int64(sha256.Size+len(data))) > c.limit/4 {
		c.trim()
	}
}

// GetValue decodes into value what PutValue stored under the key.
func (c *Cache) GetValue(key Key, value any) bool {
	data, ok := c.Get(key)
	return ok && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

// PutValue stores the exported fields of a value.
func (c *Cache) PutValue(key Key, value any) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		c.Put(key, data.Bytes())
	}
}

const (
	blockSize = 4096
	tallyFile = "tally"
)

func blocks(size int64) int64 { return (size + blockSize - 1) / blockSize }

// tally adds to the count of bytes written since the last trim, and returns
// it. The count is the length of a file, at a byte for each block, as runs can
// append to a file at the same time.
func (c *Cache) tally(size int64) int64 {
	f, err := os.OpenFile(filepath.Join(c.dir, tallyFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return 0
	}
	defer func() { _ = f.Close() }()
	_, _ = f.Write(make([]byte, blocks(size)))
	info, err := f.Stat()
	if err != nil {
		return 0
	}
	return info.Size() * blockSize
}

// trim removes the entries that were used longest ago, to leave room for what
// may be written before the next trim.
func (c *Cache) trim() {
	_ = os.Remove(filepath.Join(c.dir, tallyFile))
	files, _ := os.ReadDir(c.dir)
	var infos []fs.FileInfo
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.limit - c.limit/4
	for _, info := range infos {
		if room -= blocks(info.Size()) * blockSize; room < 0 {
			_ = os.Remove(filepath.Join(c.dir, info.Name()))
		}
	}
}
