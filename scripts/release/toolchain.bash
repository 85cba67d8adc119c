#!/usr/bin/env bash
# Sets the compiler and its companions for the release's target $1, such as linux-x86_64.
# shellcheck disable=SC2034 # the scripts that source this use them

target=${1:-}
tools=${PLYWOOD_TOOLS:-$HOME/.cache/plywood-tools}
libraries=$tools/libraries/$target

# The oldest systems that will do. The wheels' tags, in package.py, say the same.
case $target in
linux-x86_64) triple=x86_64-linux-gnu.2.17 ;;
linux-aarch64) triple=aarch64-linux-gnu.2.17 ;;
macos-x86_64) triple=x86_64-macos.11.0 ;;
macos-arm64) triple=aarch64-macos.11.0 ;;
windows-x86_64) host=x86_64-w64-mingw32 ;;
*)
    echo "usage: $0 linux-x86_64|linux-aarch64|macos-arm64|macos-x86_64|windows-x86_64" >&2
    exit 2
    ;;
esac

if [[ $target == windows-* ]]; then
    # Zig would serve here too, but spends minutes on building MinGW's runtime.
    # GCC aligns the stack to 16 bytes, yet spills AVX2's 32 as if aligned.
    CC="$host-gcc-posix -D_UCRT -D__MSVCRT_VERSION__=0xE00 -Wa,-muse-unaligned-vector-move"
    AR=$host-ar
    NM=$host-nm
else
    # Zig brings the headers and the symbols of each system's C library, so no SDK is needed.
    export ZIG_GLOBAL_CACHE_DIR=$tools/zig-cache ZIG_LOCAL_CACHE_DIR=$tools/zig-cache
    CC="$tools/zig/bin/zig cc -target $triple -g0"
    # This turns on no instruction. It lets the one kernel that asks for AVX-512 have its registers.
    [[ $target != *-x86_64 ]] || CC+=" -mcpu=baseline+evex512"
    AR="$tools/zig/bin/zig ar"
    NM=llvm-nm
fi
