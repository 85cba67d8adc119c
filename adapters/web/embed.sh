#!/bin/sh
# Writes the C source of assets.h for the files named.
set -eu
echo '#include "adapters/web/assets.h"'
echo 'const Asset ASSETS[] = {'
for file; do
    echo "{\"${file#adapters}\", (const unsigned char[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}, $(wc -c <"$file")},"
done
echo '{0}};'
echo 'const char *const GAMES_WITH_MODULES[] = {'
for folder in adapters/*/page; do
    game=$(basename "${folder%/page}")
    if [ -f "$folder/$game.js" ]; then
        echo "$(cat "$folder/order" 2>/dev/null || echo 99) \"$game\","
    fi
done | sort -n | cut -d' ' -f2
echo '0};'
