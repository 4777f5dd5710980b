#!/bin/sh
# Prints each benchmark's median ns/op and its allocations. The passes are
# interleaved, so that a busy moment on the machine hits every library alike.
set -eu
cd "$(dirname "$0")"
tmp=$(mktemp -d)
trap 'rm -r "$tmp"' EXIT
go test -c -o "$tmp/bench"
for _ in $(seq "${PASSES:-5}"); do
	"$tmp/bench" -test.bench "${1:-.}" -test.benchtime "${BENCHTIME:-100ms}" >>"$tmp/out"
done
grep '^Benchmark.*ns/op' "$tmp/out" | LC_ALL=C sort -k1,1 -k3,3n | awk '
	function flush() { if (n) printf "%-66s %8s ns %3s allocs\n", name, ns[int((n + 1) / 2)], allocs }
	$1 != name { flush(); name = $1; n = 0 }
	{ ns[++n] = $3; allocs = $7 }
	END { flush() }'
