# shellcheck shell=bash
# The Debian 12 packages that Benchlens needs, and how to get the missing ones. Sourced, not run.

# shellcheck disable=SC2034  # the lists are for the scripts that source this file
build_packages=(g++ cmake ninja-build ccache qt6-base-dev qt6-svg-dev libqcustomplot-dev libprotobuf-dev
    protobuf-compiler libsimdjson-dev zlib1g-dev libboost-dev libhwloc-dev libbenchmark-dev libeigen3-dev pkgconf
    libpcre2-dev libarchive-dev libcsv-dev libqt6sql6-sqlite libqt6sql6-psql qt6-qpa-plugins fonts-dejavu-core git)
# shellcheck disable=SC2034
test_packages=(zip zstd xz-utils bzip2 lz4 hyperfine python3-pytest-benchmark postgresql)
# shellcheck disable=SC2034
lint_packages=(clang-format-19 clang-tidy-19 shellcheck python3 flake8 mypy)
# shellcheck disable=SC2034
deb_packages=(dpkg-dev file)
# shellcheck disable=SC2034
bench_packages=(xvfb xauth time hyperfine python3-numpy python3-protobuf)
# shellcheck disable=SC2034
fuzz_packages=(clang-19 libclang-rt-19-dev libomp-19-dev llvm-19)

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is no Debian system. Install its equivalents of: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing the missing packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get -qq update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >&2
}
