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
  # Most tests use a POSIX shell, signals or Linux's paths, and the real agents need a network namespace.
  every-test:
    name: Every test (Debian)
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: node:26-bookworm
      # For the network namespace, and to reap the services that tests leave to end by themselves.
      options: --init --cap-add SYS_ADMIN --cap-add NET_ADMIN --shm-size 1g
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  # No real agent and no window is tested here, and the packages are unsigned.
  each-system:
    name: Portable tests and packages (${{ matrix.os }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, cli: release/linux-unpacked/resources/bin/gatehouse }
          - { os: macos-latest, cli: release/mac-arm64/Gatehouse.app/Contents/Resources/bin/gatehouse }
          - { os: windows-latest, cli: release/win-unpacked/resources/bin/gatehouse.cmd }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          cache: npm
      - run: npm run typecheck
      - run: npm test -- test/portability test/dialects test/outline
      - run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Play the demo through the packaged proxy and plugins
        run: ${{ matrix.cli }} demo
      - uses: actions/upload-artifact@v7
        with:
          name: gatehouse-${{ matrix.os }}
          if-no-files-found: error
          path: |
            release/*.AppImage
            release/*.tar.gz
            release/*.dmg
            release/*.exe
