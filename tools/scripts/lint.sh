#!/bin/sh
# Usage: lint.sh [--deep]. Runs the formatter's check, the linters and the type checkers.
set -eu
cd "$(dirname "$0")/../.."
. tools/scripts/packages.sh
# shellcheck disable=SC2086 # lists of words
need $test_packages $lint_packages
build build-test -DMNTB_BUILD_TESTS=ON -DMNTB_WERROR=ON

# each PATTERN... lists the project's files for xargs -0.
each() {
    git ls-files -z --cached --others --exclude-standard "$@"
}

each '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run --Werror
tools/scripts/circles.py
each '*.sh' '*.bash' .ci/run | xargs -0 shellcheck --external-sources
each '*.py' | xargs -0 flake8
each '*.py' ':!tests' | xargs -0 mypy --strict
tests/explorer/lint.sh
each '*.c' '*.cpp' | xargs -0 tools/scripts/tidy.py "$@" build-test
