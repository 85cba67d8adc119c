// The files of every adapters/*/page folder, which rules.mk builds into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // below adapters: "/web/page/main.js"
    const unsigned char *bytes;
    size_t size;
} Asset;

extern const Asset ASSETS[]; // the last has a NULL path

// Each game that has adapters/GAME/page/GAME.js, by the number in its file `order`; then NULL.
extern const char *const GAMES_WITH_MODULES[];
