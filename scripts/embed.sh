#!/bin/sh
# Usage: embed.sh NAME < FILE
# Prints a C definition of NAME that holds the file's bytes and a NUL.
set -eu
echo "const char $1[] = {"
od -An -v -to1 | sed "s/ \([0-7]\{3\}\)/'\\\\\1',/g"
echo "0};"
