# Records the main branch's benchmarks, and judges each pull request by them.
# Copy this to .github/workflows/benchmarks.yml, and benchlens-ci to ci/.
name: Benchmarks
on:
  push:
    branches: [main]
  pull_request:

env:
  BENCHLENS_DEB: ${{ vars.BENCHLENS_DEB }}
  BENCH_BUILD: make bench
  BENCH_COMMAND: ./bench
  BENCH_MAIN: main

jobs:
  record:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      contents: write
    steps:
      - run: apt-get update && apt-get install --yes git curl ca-certificates build-essential
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: ci/benchlens-ci install
      - run: ci/benchlens-ci record

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      contents: read
      pull-requests: write
    steps:
      - run: apt-get update && apt-get install --yes git curl ca-certificates build-essential gh
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: ci/benchlens-ci install
      - run: ci/benchlens-ci gate
      - if: ${{ !cancelled() && hashFiles('benchmarks.md') != '' }}
        run: ci/benchlens-ci comment
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
