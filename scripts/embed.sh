#!/bin/sh
# Usage: embed.sh NAME < FILE
# Prints a C definition of NAME, a slice of the file's bytes, which a NUL follows.
set -eu
echo '#include "render/assets.h"'
echo 'static const char bytes[] = {'
od -An -v -to1 | sed "s/ \([0-7]\{3\}\)/'\\\\\1',/g"
echo "0};"
echo "const Slice $1 = {bytes, sizeof bytes - 1};"
