#!/bin/sh
# Usage: cross.sh [BUILD [ARCHITECTURE...]]. Runs shared_handle on other processors, on tables
# that BUILD/bin/mntb wrote. Needs Debian, qemu-user and gcc-TRIPLET for each architecture.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "${1:-$root/build}" && pwd)
cd "$root"
. tools/scripts/packages.sh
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

# Builds libmntb as an engine would, with only zstd and xxHash, and links shared_handle with it.
build_shared_handle() {
    folder=$1 compiler=$2 libraries=$3
    archives=$(dirname "$(find "$libraries" -name libzstd.a)")
    # The codec passes vectors between static functions, which no ABI constrains.
    configure "$folder" -DMNTB_BUILD_TOOLS=OFF -DMNTB_TEXT=OFF -DMNTB_WERROR=ON \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS_RELEASE=-O1 \
        -DCMAKE_C_FLAGS="-static -Wno-psabi" -DCMAKE_INCLUDE_PATH="$libraries/include" \
        -DCMAKE_LIBRARY_PATH="$archives"
    compile "$folder" mntb_static
    "$compiler" -O1 -static -I"$root/include" -I"$root/src" -I"$root/tests" -I"$root/bench" \
        -L"$folder/lib" -L"$archives" "$here/shared_handle.c" "$root/bench/plain/krk.c" \
        -l:libmntb.a -lzstd -lxxhash -pthread -o "$folder/shared_handle"
}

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
    build_shared_handle "$build/cross/$architecture" "$triplet-gcc" "$libraries"
    "$here/run.sh" "$build" "$emulator" "$build/cross/$architecture/shared_handle"
done
