# Builds what a release holds on each system. For a tag, it drafts the release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # Built once, so that every system publishes the same pages.
  player:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask player target/player
      - uses: actions/upload-artifact@v4
        with:
          name: player
          path: target/player

  build:
    needs: player
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest on offer, as the programs need the glibc that they were built with.
          - os: ubuntu-22.04
            parts: programs site extension crates
          - os: windows-2022
            parts: programs
          - os: macos-15
            parts: programs
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          name: player
          path: target/player
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask dist ${{ matrix.parts }}
        env:
          DAVENTRY_WEB_PLAYER: target/player
      - name: Make, test and publish a game
        run: |
          daventry=$PWD/target/release/daventry
          cd "$RUNNER_TEMP"
          "$daventry" new game
          "$daventry" test game
          "$daventry" web game -o game.html
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum daventry* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Daventry ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md." daventry* SHA256SUMS
