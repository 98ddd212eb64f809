#!/usr/bin/env bash
# Checks the GitHub workflows with actionlint. Debian has none, so this needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
prefix=$PWD/build/actionlint
[[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge actionlint
"$prefix/bin/actionlint" packaging/ci/github-*.yml .github/workflows/*.yml
