#!/bin/sh
# Prints the viewer as one script: its modules in dependency order, sharing one scope.
# So top-level names are unique across modules, and no string spans lines.
set -eu
cd "$(dirname "$0")/viewer"

modules='data tree decode branches search profile format label color layout chart scene state store
    subject ranking dom paint graph timeline details table functions heading controls keys app main'

echo '(() => {'
echo '"use strict";'
for module in $modules; do
    sed -e 's/^ *//' \
        -e '/^import .*;$/d' \
        -e '/^import /,/;$/d' \
        -e '/^\/\*.*\*\/$/d' \
        -e '/^\/\*\*$/,/\*\/$/d' \
        -e 's|/\*\* @type {[^*]*} \*/ ||g' \
        -e '/^\/\//d' \
        -e '/^$/d' \
        -e 's/^export //' \
        "$module.js"
done
echo '})();'
