name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci --no-audit --no-fund
      - if: runner.os == 'Linux'
        run: npm run lint && npm run typecheck && shellcheck install.sh build/smoke.sh
      - run: npm run build
      - run: sh build/smoke.sh "$PWD/dist/sextant"
      # The suite relies on POSIX signals, links and permissions.
      - if: runner.os != 'Windows'
        run: npx bun test --timeout 120000 ./test/
      - name: Install the npm package
        run: |
          npm install --global "./$(npm pack --silent)"
          sh build/smoke.sh sextant
