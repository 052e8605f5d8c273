# Pushing a tag vX.Y.Z attaches the command line for each system, the page and the npm package to that release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Check the tag
        run: |
          crate=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
          package=$(node --print 'require("./package.json").version')
          if [[ $GITHUB_REF_NAME != "v$crate" || $crate != "$package" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has $crate and package.json $package."
            exit 1
          fi

  binary:
    needs: version
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-latest }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-latest }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # Some text files are compiled in, and must keep their line ends on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Pack the binary
        run: |
          program=podfit
          if [[ $TARGET == *windows* ]]; then program=podfit.exe; fi
          mkdir assets
          tar -czf "assets/podfit-$TARGET.tar.gz" LICENSE-APACHE LICENSE-MIT -C "target/$TARGET/release" "$program"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: assets

  page:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Build and pack the page
        run: |
          mkdir assets
          npm pack --pack-destination assets
          cp dist/index.html dist/embed.js assets
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: assets

  publish:
    needs: [binary, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: assets
          merge-multiple: true
      - name: Attach the files
        run: |
          cd assets
          sums=$(shasum --algorithm 256 -- *)
          echo "$sums" >SHA256SUMS
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber -- *
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *
          fi
