# actionlint accepts this, but it has not been run.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  programs:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # The release is taken from the history.
          fetch-depth: 0
      - uses: Swatinem/rust-cache@v2
      - name: Run every check
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Run the tests that need only Rust
        if: runner.os != 'Linux'
        run: cargo test --locked --workspace
      - name: Build the programs
        run: >-
          cargo build --locked --release -p wirework-synth -p wirework-web -p cargo-wirework -p wirework-ranking
          -p demo-asteroids -p demo-platformer -p demo-rhythm
      - name: Gather them
        shell: bash
        run: |
          mkdir programs
          for name in wiresynth wirework-web cargo-wirework wirework-ranking demo-asteroids demo-platformer demo-rhythm; do
            cp "target/release/$name$SUFFIX" programs
          done
          # An artifact alone would lose the permission to run them.
          tar -czf programs.tar.gz programs LICENSE demo-rhythm/font/LICENSE
        env:
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: wirework-${{ runner.os }}-${{ runner.arch }}
          path: programs.tar.gz

  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: scripts/build-web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
