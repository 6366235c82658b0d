# A tag such as v0.17.0 publishes the files of scripts/release, and the page.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  files:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: files
          path: build-release/files
      - run: mkdir page && tar -xzf build-release/files/*-page.tar.gz -C page --strip-components=1
      - uses: actions/upload-pages-artifact@v3
        with:
          path: page

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install boost fmt nlohmann-json ninja
      - run: printf 'boardsize 9\ngenmove b\n' | scripts/run --visits 100 | grep -E '^= [A-J][1-9]$'

  publish:
    if: github.ref_type == 'tag'
    needs: files
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: files
          path: files
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/deploy-pages@v4
