# shellcheck shell=bash
# The Debian 12 and 13 packages that Benchlens needs, and how to get the missing ones. Sourced, not run.

# shellcheck disable=SC2034  # the lists are for the scripts that source this file
build_packages=(g++ cmake ninja-build ccache qt6-base-dev qt6-svg-dev libqcustomplot-dev libprotobuf-dev
    protobuf-compiler libsimdjson-dev zlib1g-dev libboost-dev libhwloc-dev libbenchmark-dev libeigen3-dev pkgconf
    libpcre2-dev libarchive-dev libcsv-dev libqt6sql6-sqlite libqt6sql6-psql qt6-qpa-plugins qt6-wayland fonts-dejavu-core git)
# Debian 12 has these plugins in the library's own package.
if grep -qs '^1[3-9]' /etc/debian_version; then build_packages+=(qt6-svg-plugins); fi
# shellcheck disable=SC2034
test_packages=(zip zstd xz-utils bzip2 lz4 hyperfine python3-pytest-benchmark postgresql)
# shellcheck disable=SC2034
lint_packages=(clang-format-19 clang-tidy-19 shellcheck python3 flake8 mypy)
# shellcheck disable=SC2034
release_packages=(dpkg-dev file patchelf libfontconfig-dev libegl-dev)
# shellcheck disable=SC2034
prove_packages=(debootstrap xvfb weston git)
# shellcheck disable=SC2034
bench_packages=(xvfb xauth time hyperfine python3-numpy python3-protobuf)
# shellcheck disable=SC2034
fuzz_packages=(clang-19 libclang-rt-19-dev libomp-19-dev llvm-19)

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Fails if it could not install them, and then says how to.
install_missing() {
    if ! has_apt; then
        echo "This system has no apt. Install its equivalents of these Debian packages: $*" >&2
        return
    fi
    local missing=() package as_root=(env)
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo env)
    if command -v "${as_root[0]}" >/dev/null; then
        echo "Installing the missing packages: ${missing[*]}" >&2
        "${as_root[@]}" apt-get -qq update >&2 &&
            "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >&2 &&
            return
    fi
    echo "Some packages are missing. Have root run: apt-get install --no-install-recommends ${missing[*]}" >&2
    return 1
}
