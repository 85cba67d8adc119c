// The files of adapters/web/page, which rules.mk builds into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} Asset;

extern const Asset ASSETS[];
extern const size_t ASSET_COUNT;
