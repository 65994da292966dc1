#!/bin/sh
# From the project's root. Runs scripts/packages.sh on a pretended Mac, and with a pretended Node.js.
set -eu
. tests/support/expect.sh
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT

printf '#!/bin/sh\necho Darwin\n' >"$tools/uname"
printf '#!/bin/sh\ncase $ABSENT in *"$2"*) exit 1 ;; esac\n' >"$tools/pkg-config"
chmod +x "$tools"/*

# advice_without LIBRARIES
advice_without() {
    status=0
    ABSENT=$1 PATH=$tools:$PATH sh scripts/packages.sh build 2>&1 || status=$?
    echo "exit $status"
}

expect "the advice on what is needed" "Needed: brew install xxhash Needed: brew install pcre2 exit 1" \
    "$(advice_without 'libxxhash libpcre2-8' | xargs)"
expect "the advice on what is optional" "Optional: brew install librsvg exit 0" \
    "$(advice_without 'libelf librsvg-2.0' | xargs)"

printf '#!/bin/sh\necho 18\n' >"$tools/node"
chmod +x "$tools/node"
expect "the advice on an old Node.js" "Needed: Node.js 26 or later, with npm, from https://nodejs.org" \
    "$(PATH=$tools:$PATH sh scripts/packages.sh lint 2>&1)"
