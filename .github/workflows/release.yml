# Tests a tagged version, and attaches its archive and its Debian package to a draft release.
name: Release
on:
  push:
    tags: ["v*"]

jobs:
  release:
    runs-on: ubuntu-latest
    # The archive needs a C library as new as the one it was built with, so build on the oldest supported Debian.
    container: debian:12
    permissions:
      contents: write
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends git ca-certificates gh
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: packaging/quickstart test
      - name: Check that the tag names this version
        run: test "$(build/benchlens --version)" = "benchlens ${GITHUB_REF_NAME#v}"
      - run: packaging/quickstart package
      - run: cd build && sha256sum benchlens-*.tar.gz benchlens_*.deb >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "" build/benchlens-*.tar.gz build/benchlens_*.deb build/SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
