#!/bin/sh
# Prints the viewer as one script: its modules, each after those that it imports, sharing one scope.
# So top-level names are unique across modules, and no string spans lines.
set -eu
cd "$(dirname "$0")/viewer"

# For each import, the module that is needed and the one that needs it.
needs=$(awk -F '"' '/^(import .*|[}]) from "/ {
    needed = $2
    if (!sub(/^\.\.\//, "", needed)) {
        split(FILENAME, path, "/")
        needed = path[1] substr(needed, 2)
    }
    print needed, FILENAME
}' */*.js)
modules=$(printf '%s\n' "$needs" | tsort)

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
        "$module"
done | awk -f ../squeeze.awk
echo '})();'
