# Keeps the results in a PostgreSQL library, and judges each pull request against it.
# Copy this to .github/workflows/benchmarks.yml, and benchlens-ci to ci/. Set the variable BENCHLENS_ARCHIVE.
# Set the variables LIBRARY_READER and LIBRARY_WRITER to the library's URL with each role, and their passwords as secrets.
name: Benchmarks
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  benchmarks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Install Benchlens and build the benchmarks
        env:
          BENCHLENS_ARCHIVE: ${{ vars.BENCHLENS_ARCHIVE }}
        run:
          ci/benchlens-ci install && make bench
      - name: Measure
        run: ./bench --benchmark_repetitions=3 --benchmark_out=new.json
      - name: Check
        if: github.event_name == 'pull_request'
        env:
          LIBRARY: ${{ vars.LIBRARY_READER }}
          PGPASSWORD: ${{ secrets.LIBRARY_READER_PASSWORD }}
        run: benchlens check new.json --history "$LIBRARY" --repo . --rerun ./bench --format markdown >>"$GITHUB_STEP_SUMMARY"
      - name: Record
        if: github.event_name == 'push'
        env:
          LIBRARY: ${{ vars.LIBRARY_WRITER }}
          PGPASSWORD: ${{ secrets.LIBRARY_WRITER_PASSWORD }}
        run: benchlens library add "$LIBRARY" new.json --repo .
