// Reads an INI file, as people really save them, into a list of entries.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    char *section; // the heading's first word; "" before the first heading
    char *key;     // NULL for the heading itself
    char *value;   // for a heading, the rest of it: the NAME of [engine NAME]
    char *origin;  // "file:line: "
} ConfigEntry;

typedef struct {
    char *path;
    ConfigEntry *entries;
    size_t count;
} Config;

// `name` is a path, or the name of a shipped file. Call config_free whatever the outcome.
bool config_load(Config *config, const char *name, Error *error);
void config_free(Config *config);

// Every section that some program reads. A program skips those of the others, so that one file
// can serve several, and still a misspelt heading is caught.
enum { CONFIG_SECTION_COUNT = 23 };
extern const char *const CONFIG_SECTIONS[CONFIG_SECTION_COUNT];
