# Runs each pull request in turns with its merge base. It keeps no history.
# Copy this to .github/workflows/benchmarks.yml, and benchlens-ci to ci/. Set the variable BENCHLENS_ARCHIVE.
name: Benchmarks
on:
  pull_request:

env:
  BENCHLENS_ARCHIVE: ${{ vars.BENCHLENS_ARCHIVE }}
  BENCH_BUILD: make bench
  BENCH_COMMAND: ./bench
  BENCH_MAIN: main

jobs:
  gate:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: ci/benchlens-ci install
      - run: ci/benchlens-ci turns
      - if: ${{ !cancelled() && hashFiles('benchmarks.md') != '' }}
        run: ci/benchlens-ci comment
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
