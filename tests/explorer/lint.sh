#!/bin/sh
# Runs eslint on all the JavaScript, and tsc --checkJs on the explorer's page. Needs Node.js and npm.
set -eu
cd "$(dirname "$0")/../.."
tools=tests/explorer/node_modules/.bin
[ -x $tools/eslint ] || npm ci --prefix tests/explorer --no-audit --no-fund
$tools/eslint --config tests/explorer/eslint.config.js --max-warnings 0 .
$tools/tsc --checkJs --project tools/serve/page
