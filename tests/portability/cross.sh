#!/bin/sh
# Usage: cross.sh [BUILD [ARCHITECTURE...]]. Runs shared_handle on other processors, on tables
# that BUILD/bin/mntb wrote. Needs Debian, qemu-user and gcc-TRIPLET for each architecture.
set -eu
here=$(dirname "$0")
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$here/common.sh"
build=$(cd "${1:-$root/build}" && pwd)
[ $# -eq 0 ] || shift
[ $# -gt 0 ] || set -- i386 armhf s390x

# Unpacks an architecture's zstd and xxHash into a folder, and leaves the system as it is.
fetch_libraries() (
    architecture=$1 destination=$2
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    cd "$state"
    mkdir -p lists/partial
    chmod 755 .
    chown _apt . 2>/dev/null || true # as root, apt downloads as this user
    set -- -qq -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" \
        -o Dir::State::Status=/dev/null -o APT::Architecture="$architecture" \
        -o APT::Architectures="$architecture"
    apt-get "$@" update
    apt-get "$@" download libzstd-dev libxxhash-dev
    for package in *.deb; do
        dpkg-deb --extract "$package" unpacked
    done
    find unpacked -name '*.so' -delete
    mkdir -p "$(dirname "$destination")"
    mv unpacked/usr "$destination"
)

for architecture; do
    case $architecture in
    i386) triplet=i686-linux-gnu emulator=qemu-i386 ;;
    armhf) triplet=arm-linux-gnueabihf emulator=qemu-arm ;;
    arm64) triplet=aarch64-linux-gnu emulator=qemu-aarch64 ;;
    s390x) triplet=s390x-linux-gnu emulator=qemu-s390x ;; # big-endian
    *) echo "cross.sh: unknown architecture $architecture" >&2 && exit 2 ;;
    esac
    echo "$architecture"
    libraries=$build/cross/$architecture-libraries
    [ -d "$libraries" ] || fetch_libraries "$architecture" "$libraries"
    archives=$(dirname "$(find "$libraries" -name libzstd.a)")
    # The codec passes vectors between static functions, which no ABI constrains.
    build_shared_handle "$build/cross/$architecture" "$triplet-gcc" "-static -Wno-psabi" \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_INCLUDE_PATH="$libraries/include" \
        -DCMAKE_LIBRARY_PATH="$archives"
    "$here/run.sh" "$build" "$emulator" "$build/cross/$architecture/shared_handle"
done
