%YAML 1.2
---
# Shared by every job.
defaults: &defaults
  retries: 3
  "time out": 30s

jobs:
  build:
    <<: *defaults
    steps:
    - name: compile
      run: |
        ghost: not a key
    - run: make check
    env: { CI: true, paths: [a, b], nested: { level: 2 } }

  # Runs on tags only.
  release:
    note: "a quoted value
      phantom: that runs on"
    url: https://example.com:8080/path
    summary: >-
      folded
      # still the summary
---
kind: Service
build:linux:
  - one
  - two: 2
