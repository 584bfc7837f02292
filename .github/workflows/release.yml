name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  draft:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: taiki-e/create-gh-release-action@v1
        with:
          draft: true
          token: ${{ github.token }}

  build:
    needs: [page, draft]
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu, archive: x86_64-unknown-linux-musl }
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, archive: aarch64-unknown-linux-musl }
          - { system: macos-latest, target: x86_64-apple-darwin, archive: x86_64-apple-darwin }
          - { system: macos-latest, target: aarch64-apple-darwin, archive: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc, archive: x86_64-pc-windows-msvc }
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
          target: ${{ matrix.archive }}
          include: README.md,LICENSE-APACHE,LICENSE-MIT
          checksum: sha256
          locked: true
          token: ${{ github.token }}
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
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: wheel-*
          merge-multiple: true
      - name: Add the wheels, and publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- *.whl > wheels.sha256
          gh release upload "$GITHUB_REF_NAME" ./*.whl wheels.sha256
          gh release edit "$GITHUB_REF_NAME" --draft=false

  publish-page:
    needs: build
    runs-on: ubuntu-latest
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v4
