#!/bin/sh
# Tests the explorer's page in Chromium: the one on the PATH, or $CHROMIUM. Needs Node.js and npm.
# Usage: tests/explorer/browser.sh [BUILD_FOLDER]
set -eu
here=$(dirname "$0")
[ -d "$here/node_modules/playwright-core" ] || npm ci --prefix "$here" --no-audit --no-fund
MNTB_BUILD=${1:-$here/../../build} exec node --test --test-reporter=spec "$here/page.test.js"
