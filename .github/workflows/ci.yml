name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  deckle:
    name: ${{ matrix.task }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        task: [test, dist]
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 26

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install the Rust that Cargo.toml asks for
        shell: bash
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          rustup default "$version"

      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.task }}

      # On Linux, xtask installs the system packages itself.
      - name: Install NASM and LibreOffice on Windows
        if: runner.os == 'Windows'
        run: |
          choco install --yes --no-progress nasm libreoffice-still
          Add-Content $env:GITHUB_PATH "$env:ProgramFiles\NASM"

      - name: Install NASM, LibreOffice and fonts on macOS
        if: runner.os == 'macOS'
        run: |
          brew install nasm
          brew install --cask libreoffice font-carlito font-caladea font-noto-sans-cjk

      - name: Let tests mount file systems of their own
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      - run: cargo xtask ${{ matrix.task }}

      - uses: actions/upload-artifact@v4
        if: matrix.task == 'dist'
        with:
          name: deckle-${{ runner.os }}
          path: target/dist
          if-no-files-found: error
