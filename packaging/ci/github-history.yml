# Records the main branch's benchmarks, and judges each pull request by them.
# Copy this to .github/workflows/benchmarks.yml, and benchlens-ci to ci/. Set the variable BENCHLENS_ARCHIVE.
name: Benchmarks
on:
  push:
    branches: [main]
  pull_request:

env:
  BENCHLENS_ARCHIVE: ${{ vars.BENCHLENS_ARCHIVE }}
  BENCH_BUILD: make bench
  BENCH_COMMAND: ./bench
  BENCH_MAIN: main

jobs:
  record:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: ci/benchlens-ci install
      - run: ci/benchlens-ci record

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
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
