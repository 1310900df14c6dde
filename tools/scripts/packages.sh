# shellcheck shell=sh
# The Debian packages that each job needs, and functions that install them and build.
# shellcheck disable=SC2034 # the scripts that source this file use the lists

build_packages="gcc libc6-dev make ninja-build cmake libzstd-dev libxxhash-dev libjansson-dev libinih-dev
    libutf8proc-dev libuchardet-dev libcsv-dev"
test_packages="$build_packages g++ git pkgconf python3 file help2man mandoc dpkg-dev libcriterion-dev
    libmicrohttpd-dev libcbor-dev python3-cbor2 python3-numpy python3-matplotlib python3-pip
    libopenmpi-dev openmpi-bin gaviotatb libgaviotatb-dev fairy-stockfish
    pgn-extract time chromium-headless-shell firefox-esr nodejs npm xboard uci2wb xvfb xauth zstd"
cross_packages="qemu-user gcc-i686-linux-gnu gcc-arm-linux-gnueabihf gcc-s390x-linux-gnu
    libc6-dev-i386-cross libc6-dev-armhf-cross libc6-dev-s390x-cross"
thread_packages="clang libclang-rt-dev libomp-dev"
lint_packages="clang-format clang-tidy libomp-dev shellcheck flake8 mypy"

is_installed() {
    case $1 in
    nodejs) command -v node ;; # often installed by other means
    npm) command -v npm ;;
    *) dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep 'ok installed' ;;
    esac >/dev/null
}

# need PACKAGE... Away from Debian it names the packages, and the build finds out what is missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs what Debian calls: $*" >&2
        return
    fi
    missing=
    for package in "$@"; do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    $as_root apt-get update -qq >&2
    # shellcheck disable=SC2086 # a list of words
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        $missing >&2
}

# configure FOLDER [CMAKE_OPTION...]. A new folder uses Ninja if there is one.
configure() {
    folder=$1
    shift
    if [ ! -e "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S . -B "$folder" "$@" >/dev/null
}

# compile FOLDER [TARGET...] prints nothing unless it fails.
compile() {
    folder=$1
    shift
    [ $# -gt 0 ] || set -- all
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$@" \
        >"$folder/build.log" 2>&1 || { tail -n 60 "$folder/build.log" >&2 && return 1; }
}

# build FOLDER [CMAKE_OPTION...]
build() {
    folder=$1
    shift
    echo "Building in $folder" >&2
    configure "$folder" "$@"
    compile "$folder"
}
