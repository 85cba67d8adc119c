#!/usr/bin/env bash
# A script sources this first, so that -h or --help only prints the comment at its top.
if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    exit
fi
