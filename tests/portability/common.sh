# shellcheck shell=sh
# Shared by threads.sh and cross.sh, which set $here.
root=$(cd "${here:?}/../.." && pwd)

# build_shared_handle FOLDER COMPILER FLAGS [CMAKE_OPTION...] builds libmntb alone, as an engine
# would, and links FOLDER/shared_handle against it. $archives may name where zstd and xxHash are.
build_shared_handle() {
    folder=$1 compiler=$2 flags=$3
    shift 3
    cmake -S "$root" -B "$folder" -DMNTB_BUILD_TOOLS=OFF -DMNTB_WERROR=ON \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$flags" "$@" >/dev/null
    cmake --build "$folder" --parallel "$(nproc)" --target mntb_static >/dev/null
    # shellcheck disable=SC2086 # the flags are several words
    "$compiler" -O2 $flags -I"$root/include" -I"$root/src" -I"$root/tests" -L"$folder/lib" \
        -L"${archives:-/usr/lib}" \
        "$here/shared_handle.c" "$root/src/plain/plain.c" \
        -l:libmntb.a -lzstd -lxxhash -pthread -o "$folder/shared_handle"
}
