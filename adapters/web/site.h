// The games and engines that a request may choose among, and the server's limits.
#pragma once

#include "adapters/core/game/line.h"
#include "adapters/core/game/referee.h"
#include "adapters/core/game/seats/player.h"

typedef struct {
    const char *game;
    Player player;
    bool is_own;     // it is ply-GAME, which referees and analyses
    bool has_module; // or else the page shows the engine's own drawings
    bool has_levels;
    Words rules; // the only options that a request may set
} SiteEngine;

typedef struct {
    SiteEngine *engines; // of games with a page module, then from --engine, then from PATH
    size_t engine_count;
    json_t *games;
    const Pairs *options; // for each engine that has them
    int64_t max_games, max_analyses, max_seconds, hash, idle_seconds;
} Site;

Site site_new(void);
void site_free(Site *site);

// Our engine for the game; or, with NULL, another that is yet to be described.
SiteEngine *site_add_engine(Site *site, const char *game);

// For GROUP_FLAG: the keys of `plywood match`, and `game`.
bool site_engine_flag(void *site, const char *word, const char *origin, Error *error);

// Finds every game, and starts each engine once, to learn about it and to see that the options fit.
bool site_try_engines(Site *site, Error *error);

// Reads a request's game. Returns our engine for it, or NULL. Call line_free either way.
const SiteEngine *site_read_line(const Site *site, const json_t *json, GameLine *line,
                                 Error *error);

// The line must outlive it.
Referee *site_referee(const SiteEngine *engine, const GameLine *line);

// The options for an engine that is to play or analyse the line: each only if it has it.
void site_engine_options(const Site *site, const GameLine *line, Pairs *options);

// A position as the page knows it. `with_moves` adds the legal ones.
json_t *position_json(const Situation *situation, bool with_moves);
