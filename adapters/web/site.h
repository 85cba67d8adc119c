// What the command line allows: the engines that a request may choose among, and the limits.
#pragma once

#include "adapters/game/line.h"
#include "adapters/game/player.h"

typedef struct {
    const char *game;
    Player player;
    bool has_levels;
} SiteEngine;

typedef struct {
    SiteEngine *engines; // ours come first, and are the referees
    size_t engine_count;
    const Pairs *options; // for each engine that has them
    int64_t max_games, max_analyses, max_seconds, hash, idle_seconds;
} Site;

Site site_new(void);
void site_free(Site *site);

// For GROUP_FLAG: the keys of `plywood match`, and `game`.
bool site_engine_flag(void *site, const char *word, const char *origin, Error *error);

// Starts each engine once, to learn its game and to see that the options fit.
bool site_try_engines(Site *site, Error *error);

// Reads a request's game. Returns our engine for it, or NULL. Call line_free either way.
const SiteEngine *site_read_line(const Site *site, const json_t *json, Line *line, Error *error);

// The options for an engine that is to play or analyse the line: each only if it has it.
void site_engine_options(const Site *site, const Line *line, Pairs *options);

json_t *site_describe(const Site *site);
