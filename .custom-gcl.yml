# "golangci-lint custom" builds ./custom-gcl from this checkout. See docs/golangci-lint.md.
version: v2.15.0
plugins:
  - module: github.com/reslint/reslint
    import: github.com/reslint/reslint/plugin
    path: .
