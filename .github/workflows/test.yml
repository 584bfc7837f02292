name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  quick:
    name: Lint, tests and the page, on Linux
    runs-on: ubuntu-latest
    # The programs that .ci/run installs are Debian's.
    container: rust:1.95-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: apt-get update && apt-get install -y python3-venv
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  tests:
    name: Tests on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      # A missing compiler fails a test here, and not every runner has Go on its PATH.
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: cargo test --locked
      - name: Judge real programs with this system's compilers
        run: cargo test --locked --test cli -- --ignored platform
