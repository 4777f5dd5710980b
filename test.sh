#!/bin/sh
# Runs all tests. Arguments go to go test, as in ./test.sh -short.
# Tests that need an outside tool skip without it, unless CI=true.
# Nothing is cached, as go test cannot see the files that those tools read.
cd "$(dirname "$0")" || exit
status=0
for module in . runtime; do
	go test -C "$module" -count=1 -timeout 30m "$@" ./... || status=1
done
exit $status
