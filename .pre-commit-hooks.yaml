- id: reslint
  name: reslint
  description: Find resilience faults that touch the staged Go files.
  entry: reslint
  language: golang
  types: [go]
  exclude: (^|/)(vendor|testdata)/
  require_serial: true

- id: reslint-fix
  name: reslint -fix
  description: Fix the resilience faults that touch the staged Go files, and report the rest.
  entry: reslint -fix
  language: golang
  types: [go]
  exclude: (^|/)(vendor|testdata)/
  require_serial: true
