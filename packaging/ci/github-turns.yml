# Runs each pull request in turns with its merge base. It keeps no history.
# Copy this to .github/workflows/benchmarks.yml, and benchlens-ci to ci/.
name: Benchmarks
on:
  pull_request:

env:
  BENCHLENS_DEB: ${{ vars.BENCHLENS_DEB }}
  BENCH_BUILD: make bench
  BENCH_COMMAND: ./bench
  BENCH_MAIN: main

jobs:
  gate:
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
      - run: ci/benchlens-ci turns
      - if: ${{ !cancelled() && hashFiles('benchmarks.md') != '' }}
        run: ci/benchlens-ci comment
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
