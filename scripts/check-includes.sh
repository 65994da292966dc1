#!/bin/sh
# Holds the C sources to the "May include" column of the table in docs/architecture.md.
# A folder may also include whatever those that it names may.
set -eu
cd "$(dirname "$0")/.."

find src -mindepth 2 -name '*.[ch]' -exec grep -n '^#include "' /dev/null {} + | awk -F '|' '
    NR == FNR {
        if ($2 !~ /`src\/[a-z]+`/) next
        folder = $2; gsub(/[ `]|src\//, "", folder)
        allowed[folder] = " " folder " "
        count = split($4, named, /[ ,]+/)
        for (i = 1; i <= count; i++) allowed[folder] = allowed[folder] allowed[named[i]]
        next
    }
    {
        split($0, path, "/"); split($0, quoted, "\""); split(quoted[2], included, "/")
        if (!index(allowed[path[2]], " " included[1] " ")) {
            print $0 ": " path[2] " may not include " included[1]
            failed = 1
        }
    }
    END { exit failed }' docs/architecture.md -
