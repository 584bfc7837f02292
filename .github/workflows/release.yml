name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # Without this, the command needs a Visual C++ library that a new Windows does not have.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  test:
    uses: ./.github/workflows/test.yml

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: web/build && web/build python
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/*.html

  draft:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: taiki-e/create-gh-release-action@v1
        with:
          draft: true
          token: ${{ github.token }}

  archives:
    needs: [page, draft]
    strategy:
      matrix:
        include:
          # Both of these are built with `cross`, whose images run only on x86-64.
          - { system: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { system: ubuntu-latest, target: aarch64-unknown-linux-musl }
          - { system: macos-latest, target: x86_64-apple-darwin }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: web/dist
      - name: Build the archive and its checksum
        uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: xoinc
          target: ${{ matrix.target }}
          include: README.md,LICENSE-APACHE,LICENSE-MIT
          checksum: sha256
          locked: true
          token: ${{ github.token }}

  wheels:
    needs: page
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: macos-latest, target: x86_64-apple-darwin }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: web/dist
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*.whl

  publish:
    needs: [archives, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          merge-multiple: true
      - uses: actions/download-artifact@v5
        with:
          name: page
      - name: Add the wheels and both pages, and publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.whl > wheels.sha256
          gh release upload "$GITHUB_REF_NAME" ./*.whl wheels.sha256 index.html python.html
          gh release edit "$GITHUB_REF_NAME" --draft=false
