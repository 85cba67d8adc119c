#!/bin/sh
# Writes the C source of ASSETS (see assets.h) for the files named.
set -eu
echo '#include "adapters/web/assets.h"'
echo 'const Asset ASSETS[] = {'
for file; do
    echo "{\"${file#adapters}\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$file")},"
done
echo '{0}};'
