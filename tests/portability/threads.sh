#!/bin/sh
# Usage: threads.sh [BUILD]. Runs shared_handle under ThreadSanitizer. BUILD holds bin/mntb.
set -eu
here=$(dirname "$0")
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$here/common.sh"
build=$(cd "${1:-$root/build}" && pwd)

build_shared_handle "$build/thread-sanitizer" "${CC:-cc}" "-fsanitize=thread -g"
# GCC 12's runtime cannot cope with the widest address randomisation, so turn it off if allowed.
set -- "$build/thread-sanitizer/shared_handle"
if setarch -R true 2>/dev/null; then
    set -- setarch -R "$@"
fi
TSAN_OPTIONS=halt_on_error=1 "$here/run.sh" "$build" "$@"
