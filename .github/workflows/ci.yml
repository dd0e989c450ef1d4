# Calls .ci/run, which is the whole check. This workflow has not yet been run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:12
      # The tests make namespaces and mounts, look at other users' processes, and open perf events.
      options: --privileged --init
    steps:
      - name: Install what scripts/setup itself needs
        run: >-
          apt-get update &&
          apt-get install -y --no-install-recommends bzip2 ca-certificates git libicu-dev make
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
