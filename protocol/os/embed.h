// Builds a file into the program, with the assembler's `.incbin`.
#pragma once

#include <stdint.h>

// Declares the bytes from `name` up to `name##_end`. The path is from the top of the source tree.
#define EMBED_FILE(name, path)                                                                     \
    __asm__(EMBED_BYTES(#name, path));                                                             \
    extern const uint8_t name[] __asm__("embedded_" #name),                                        \
        name##_end[] __asm__("embedded_" #name "_end")

// A second copy of the code that embeds a file shares the first copy's bytes.
#ifdef SECOND_COPY
#define EMBED_BYTES(name, path) ""
#elif defined(__EMSCRIPTEN__) // here a section has a kind, and a symbol has a size
#define EMBED_BYTES(name, path)                                                                    \
    ".section .rodata." name ",\"\",@\n.balign 16" EMBED_LABEL(                                    \
        name) ".incbin \"" path "\"" EMBED_LABEL(name "_end") ".byte 0\n.size embedded_" name      \
                                                              "_end, 1\n.size embedded_" name      \
                                                              ", . - embedded_" name
#else
#define EMBED_BYTES(name, path)                                                                    \
    READ_ONLY_SECTION "\n.balign 16" EMBED_LABEL(name) ".incbin \"" path                           \
                                                       "\"" EMBED_LABEL(name "_end") ".text"
#endif

#define EMBED_LABEL(name) "\n.globl embedded_" name "\nembedded_" name ":\n"

#if defined(__APPLE__)
#define READ_ONLY_SECTION ".const"
#elif defined(_WIN32)
#define READ_ONLY_SECTION ".section .rdata,\"dr\""
#else
#define READ_ONLY_SECTION ".section .rodata"
#endif
