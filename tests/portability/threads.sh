#!/bin/sh
# Looks for data races in the probe library, the solvers, the verifier and the server.
# GCC's OpenMP library hides its locks from ThreadSanitizer, so this builds with Clang, whose
# library reports them through Archer. Needs Debian's clang, libclang-rt-dev and libomp-dev.
set -eu
cd "$(dirname "$0")/../.."
. tools/scripts/packages.sh
build=$PWD/build-threads
configure "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS_RELEASE=-O1 -DMNTB_BUILD_TESTS=ON \
    -DMNTB_SANITIZE=thread -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON
compile "$build" mntb_program mntb-serve shared_handle deliberate_race

export TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1"
OMP_TOOL_LIBRARIES=$(dirname "$(clang -print-resource-dir)")/../libarcher.so
export OMP_TOOL_LIBRARIES OMP_WAIT_POLICY=passive MNTB_BUILD="$build" MNTB_SANITIZE=thread
export PYTHONPATH=tests/support
# Older runtimes cannot cope with the widest address randomisation, so turn it off if allowed.
if setarch -R true 2>/dev/null; then
    set -- setarch -R
fi
"$@" python3 -B tests/portability/races.py
