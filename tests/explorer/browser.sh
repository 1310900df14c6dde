#!/bin/sh
# Tests the explorer's page in Chromium, and briefly in Firefox: those on the PATH, or $CHROMIUM and
# $FIREFOX. Needs Node.js and npm.
# Usage: tests/explorer/browser.sh [BUILD_FOLDER]
set -eu
here=$(dirname "$0")
[ -d "$here/node_modules/puppeteer-core" ] || npm ci --prefix "$here" --no-audit --no-fund
MNTB_BUILD=${1:-$here/../../build} exec node --test --test-reporter=spec --test-concurrency=2 \
    "$here/page.test.js" "$here/firefox.test.js"
