#!/bin/sh
# Prints the viewer as one script: its modules in dependency order, sharing one scope.
# So top-level names are unique across modules, and no string spans lines.
set -eu
cd "$(dirname "$0")/viewer"

echo '(() => {'
echo '"use strict";'
for module in main; do
    sed -e 's/^ *//' \
        -e '/^import .*;$/d' \
        -e '/^import /,/;$/d' \
        -e '/^\/\*.*\*\/$/d' \
        -e '/^\/\*\*$/,/\*\/$/d' \
        -e '/^\/\//d' \
        -e '/^$/d' \
        -e 's/^export //' \
        "$module.js"
done
echo '})();'
