name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RELEASES: ${{ github.server_url }}/${{ github.repository }}/releases

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    # Only a Mac can sign the macOS binaries.
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci --no-audit --no-fund
      - run: SEXTANT_RELEASES_URL="$RELEASES" npm run release
      - run: npm pack --pack-destination "dist/release/download/$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          compression-level: 0

  # Released binaries are trimmed, so they are tested again as users get them.
  verify:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, asset: sextant-linux-x64 }
          - { os: ubuntu-24.04-arm, asset: sextant-linux-arm64 }
          - { os: macos-latest, asset: sextant-darwin-arm64 }
          - { os: macos-15-intel, asset: sextant-darwin-x64 }
          - { os: windows-latest, asset: sextant-windows-x64.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      ASSET: ${{ matrix.asset }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist/release
      - run: |
          gzip -dc "dist/release/download/$GITHUB_REF_NAME/$ASSET.gz" > "dist/$ASSET"
          chmod +x "dist/$ASSET"
          sh build/smoke.sh "$PWD/dist/$ASSET"
      - name: Run the npm package
        run: |
          npm install --global "./dist/release/download/$GITHUB_REF_NAME"/sextant-*.tgz
          sh build/smoke.sh sextant
      - if: runner.os != 'Windows'
        run: |
          npm ci --no-audit --no-fund
          npm run assets
          SEXTANT="dist/$ASSET" npx bun test --timeout 120000 ./test/

  # GitHub's own actions do not start in an Alpine container on arm64, so only the test runs in one.
  verify-musl:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, asset: sextant-linux-x64-musl }
          - { os: ubuntu-24.04-arm, asset: sextant-linux-arm64-musl }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    env:
      ASSET: ${{ matrix.asset }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist/release
      - run: |
          gzip -dc "dist/release/download/$GITHUB_REF_NAME/$ASSET.gz" > dist/sextant
          chmod +x dist/sextant
          docker run --rm --init --volume "$PWD:/checkout:ro" alpine:3 \
            sh -c 'apk add --no-cache libstdc++ git && sh /checkout/build/smoke.sh /checkout/dist/sextant'

  publish:
    needs: [test, verify, verify-musl]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag=$GITHUB_REF_NAME
          cat > notes.md <<NOTES
          Install this release:

          \`\`\`sh
          curl -fsSL $RELEASES/download/$tag/install.sh | SEXTANT_VERSION=$tag sh
          \`\`\`

          Or with npm: \`npm install -g $RELEASES/download/$tag/sextant-${tag#v}.tgz\`
          NOTES
          flags=(--verify-tag --title "Sextant ${tag#v}" --notes-file notes.md --generate-notes)
          if [[ $tag == *-* ]]; then flags+=(--prerelease); fi
          gh release create "$tag" "${flags[@]}" "download/$tag"/*
