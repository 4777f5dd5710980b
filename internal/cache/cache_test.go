package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"
)

func open(t testing.TB) *Cache {
	t.Setenv("RESLINT_CACHE", t.TempDir())
	return Open()
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestGetReturnsWhatWasPut(t *testing.T) {
	c := open(t)
	c.Put(NewKey("a", "bc"), []byte("one"))
	if data, ok := c.Get(NewKey("a", "bc")); !ok || string(data) != "one" {
		t.Errorf("got %q, %v", data, ok)
	}
	if _, ok := c.Get(NewKey("ab", "c")); ok {
		t.Error("a key ignores where its parts divide")
	}
}

func TestKeyCoversLongParts(t *testing.T) {
	long := string(make([]byte, 5000))
	if NewKey(long+"a") == NewKey(long+"b") {
		t.Error("the end of a long part is not in the key")
	}
}

func TestOff(t *testing.T) {
	t.Setenv("RESLINT_CACHE", "off")
	t.Chdir(t.TempDir())
	Open().Put(NewKey(), []byte("x"))
	if _, ok := Open().Get(NewKey()); ok || Dir() != "" || Clean() != nil {
		t.Error("the cache is in use")
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("wrote %v", files)
	}
}

// Every prefix of an entry is what a kill, or a full disk, could leave.
func TestDamagedEntriesAreMissing(t *testing.T) {
	c, key := open(t), NewKey("k")
	c.Put(key, []byte("some contents"))
	good, _ := os.ReadFile(c.path(key))
	for i := range good {
		flipped := bytes.Clone(good)
		flipped[i] ^= 1
		for _, bad := range [][]byte{good[:i], flipped} {
			write(t, c.path(key), bad)
			if _, ok := c.Get(key); ok {
				t.Fatalf("accepted %q", bad)
			}
		}
	}
	write(t, c.path(NewKey("other")), good)
	if _, ok := c.Get(NewKey("other")); ok {
		t.Error("accepted the entry of another key")
	}
	c.Put(key, []byte("new"))
	if data, _ := c.Get(key); string(data) != "new" {
		t.Errorf("a damaged entry was not replaced: %q", data)
	}
}

func FuzzEntry(f *testing.F) {
	c, key := open(f), NewKey("k")
	c.Put(key, []byte("contents"))
	good, _ := os.ReadFile(c.path(key))
	f.Add(good)
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, entry []byte) {
		write(t, c.path(key), entry)
		if data, ok := c.Get(key); ok != bytes.Equal(entry, good) {
			t.Errorf("got %q, %v", data, ok)
		}
	})
}

func TestUnwritableFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file") // no one can make a folder under it, not even root
	write(t, file, nil)
	t.Setenv("RESLINT_CACHE", file)
	Open().Put(NewKey(), []byte("x"))
	if _, ok := Open().Get(NewKey()); ok {
		t.Error("found what could not be written")
	}
}

func TestConcurrentWritersNeverShowAMixture(t *testing.T) {
	c, key := open(t), NewKey("k")
	c.limit = 1 << 20 // so that trimming joins in
	var wg sync.WaitGroup
	for writer := range 4 {
		wg.Go(func() {
			for range 50 {
				c.Put(key, bytes.Repeat([]byte{byte(writer)}, 10000*(writer+1)))
				if data, ok := c.Get(key); ok && bytes.Count(data, data[:1]) != 10000*(int(data[0])+1) {
					t.Error("read an entry that no one wrote")
				}
			}
		})
	}
	wg.Wait()
}

func TestSizeIsBoundedAndUsedEntriesStay(t *testing.T) {
	c, used := open(t), NewKey("used")
	c.limit = 64 * blockSize
	c.Put(used, []byte("x"))
	for i := range 200 {
		key := NewKey(strconv.Itoa(i))
		c.Put(key, make([]byte, 5000))
		_ = os.Chtimes(c.path(key), time.Time{}, time.Now().Add(-time.Hour))
		if _, ok := c.Get(used); !ok {
			t.Fatalf("the entry in use was removed after %d others", i)
		}
		files, _ := os.ReadDir(c.dir)
		var size int64
		for _, file := range files {
			info, _ := file.Info()
			size += info.Size()
		}
		if size > c.limit {
			t.Fatalf("%d bytes after %d entries; the limit is %d", size, i, c.limit)
		}
	}
}

func TestCleanLeavesOtherFiles(t *testing.T) {
	c := open(t)
	c.Put(NewKey(), []byte("x"))
	write(t, filepath.Join(Dir(), "notes.txt"), nil)
	if err := Clean(); err != nil {
		t.Fatal(err)
	}
	if files, _ := os.ReadDir(Dir()); len(files) != 1 || files[0].Name() != "notes.txt" {
		t.Errorf("left %v", files)
	}
}
