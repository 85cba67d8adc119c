#include "adapters/arena/match_settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/cli/shell.h"
#include "adapters/game/game.h"
#include "adapters/io/keymap.h"

enum { SPRT_ROUNDS = 500000 };

static bool set_in_table(const Flag *keys, size_t count, const char *word, Words *texts,
                         Error *error) {
    char *key;
    const char *value;
    if (!pair_split(word, &key, &value, error))
        return false;
    bool ok = flag_set(keys, count, key, value, "", texts, error);
    free(key);
    return ok;
}

static bool set_openings(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    MatchSettings *settings = context;
    OpeningSource *source = &settings->openings;
    const Flag keys[] = {{"random", INTEGER_FLAG(&source->plies, 0, 1000)},
                         {"file", TEXT_FLAG(&source->file)}};
    if (!word) {
        source->plies = 0;
        source->file = NULL;
        return true;
    }
    return set_in_table(keys, COUNT(keys), word, &settings->line.texts, error) &&
           (!source->file || !source->plies ||
            fail(error, "openings takes random or file, not both"));
}

static bool set_sprt(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    MatchSettings *settings = context;
    Sprt *sprt = &settings->sprt;
    const Flag keys[] = {{"elo0", REAL_FLAG(&sprt->elo0, -1000, 1000)},
                         {"elo1", REAL_FLAG(&sprt->elo1, -1000, 1000)},
                         {"alpha", REAL_FLAG(&sprt->alpha, 1e-9, 0.499)},
                         {"beta", REAL_FLAG(&sprt->beta, 1e-9, 0.499)}};
    settings->has_sprt = true;
    return !word || set_in_table(keys, COUNT(keys), word, &settings->line.texts, error);
}

// Slices count from 1, and slice 0 is slice N, so job numbers from either 0 or 1 cover them all.
static bool set_shard(void *context, const char *text, const char *origin, Error *error) {
    (void)origin;
    Schedule *schedule = context;
    char *number = text_copy(text), *slash = strchr(number, '/');
    if (slash)
        *slash = '\0';
    bool ok = slash && parse_integer(slash + 1, "N", 1, 1000000, &schedule->shards, error) &&
              parse_integer(number, "I", 0, schedule->shards, &schedule->shard, error);
    free(number);
    schedule->shard = (schedule->shard + schedule->shards - 1) % schedule->shards;
    return ok || fail(error, "shard must be I/N, with I from 1 to N, not '%.60s'", text);
}

static const char ENGINE_HELP[] =
    "add a player. Keys: name, cmd, proto, option.NAME, init;\n"
    "limits: movetime=MS, st=SECONDS, tc=SECONDS+INC, depth, nodes;\n"
    "patience, in ms: timemargin (100), timeout (60000), starttime (10000)";

static bool read_flags(MatchSettings *settings, Words arguments, Error *error) {
    Schedule *schedule = &settings->schedule;
    const Flag flags[] = {
        {"engine", "KEY=VALUE...", ENGINE_HELP, GROUP_FLAG(&settings->roster, roster_engine_flag)},
        {"each", "KEY=VALUE...", "the same keys, for every player",
         GROUP_FLAG(&settings->roster, roster_each_flag)},
        {"entrants", "PATH",
         "add a player for each submission in a folder, or in Moodle's or Canvas's zip",
         TEXT_FLAG(&settings->roster.entrants)},
        {"classpath", "PATH", "the course's classes, for Java submissions",
         TEXT_FLAG(&settings->roster.classpath)},
        {"maxsize", "MB", "refuse a submission that unpacks to more (256)",
         INTEGER_FLAG(&settings->roster.most_mb, 1, 1e6)},
        {"rules", "NAME=VALUE...", "board options for the referee and the engines",
         GROUP_FLAG(&settings->rules, add_pair)},
        {"rounds", "N", "openings that each pairing plays from both sides (1)",
         INTEGER_FLAG(&schedule->rounds, 1, 1e9)},
        {"openings", "random=PLIES|file=F", "where rounds start",
         GROUP_FLAG(settings, set_openings)},
        {"srand", "N", "the seed of random openings, boards and agents (1)",
         INTEGER_FLAG(&settings->openings.seed, 0, 9e18)},
        {"tournament", "FORMAT", "roundrobin, or gauntlet: the first engine against the rest",
         CHOICE_FLAG(&schedule->format, FORMAT_NAMES)},
        {"ranking", "points|wins", "what orders the standings, before head-to-head results",
         CHOICE_FLAG(&settings->ranking, RANKING_NAMES)},
        {"sprt", "elo0= elo1= alpha= beta=", "stop when the test decides (0, 5, 0.05, 0.05)",
         GROUP_FLAG(settings, set_sprt)},
        {"maxmoves", "N", "draw a game after so many moves of both sides together (5000)",
         INTEGER_FLAG(&settings->max_moves, 1, 100000)},
        {"concurrency", "N", "games at once (1)", INTEGER_FLAG(&settings->concurrency, 1, 256)},
        {"out", "FILE", "write a record of each game", TEXT_FLAG(&settings->out.path)},
        {"resume", "", "play what the record file lacks", SWITCH_FLAG(&settings->out.resume)},
        {"shard", "I/N", "play only the I-th of N slices", CALL_FLAG(schedule, set_shard)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)",
         TEXT_FLAG(&settings->openings.referee)},
        {"game", "GAME", "the game, for an INI file", TEXT_FLAG(&settings->game)},
    };
    settings->line = (CommandLine){
        "match",
        "GAME [FLAG...]",
        "Plays refereed games between engines, and prints the standings.",
        "plywood match kalah -engine name=tuned -engine name=textbook option.Agent=alphabeta \\\n"
        "      depth=6 -each movetime=100 -rounds 5 -openings random=4",
        true,
        FLAGS(flags),
        roster_entry,
        &settings->roster,
        &settings->rules};
    return command_line_read(&settings->line, arguments, error);
}

bool match_settings_read(MatchSettings *settings, Words arguments, Error *error) {
    *settings = (MatchSettings){.openings = {.rules = &settings->rules, .seed = 1},
                                .schedule = {.shards = 1},
                                .sprt = {0, 5, 0.05, 0.05},
                                .concurrency = 1,
                                .max_moves = DEFAULT_MAX_MOVES};
    if (!read_flags(settings, arguments, error) ||
        !command_line_game(&settings->line, &settings->game, error) ||
        !roster_build(&settings->roster, settings->game, &settings->line.options, 2, error))
        return false;
    settings->openings.game = settings->game;
    if (!settings->openings.referee)
        settings->openings.referee = engine_of_game(settings->game, &settings->line.texts);
    settings->schedule.players = settings->roster.count;
    if (settings->schedule.rounds == 0)
        settings->schedule.rounds = settings->has_sprt ? SPRT_ROUNDS : 1;
    if (settings->has_sprt && settings->roster.count != 2)
        return fail(error, "sprt compares two engines, not %d", settings->roster.count);
    if (settings->has_sprt && settings->sprt.elo0 >= settings->sprt.elo1)
        return fail(error, "sprt needs elo0 below elo1");
    return record_file_check(&settings->out, error);
}

void match_settings_free(MatchSettings *settings) {
    roster_free(&settings->roster);
    pairs_clear(&settings->rules);
    command_line_free(&settings->line);
}

void match_identify(const MatchSettings *settings, const Openings *openings, char id[17]) {
    const Sprt *sprt = &settings->sprt;
    char *numbers =
        text_format("%d %" PRId64 " %" PRId64 " %d %g %g %g %g", settings->schedule.format,
                    settings->schedule.rounds, settings->max_moves, settings->has_sprt, sprt->elo0,
                    sprt->elo1, sprt->alpha, sprt->beta);
    uint64_t hash =
        hash_text(hash_text(hash_text(0, settings->game), settings->openings.referee), numbers);
    hash = openings_hash(pairs_hash(hash, &settings->rules), openings);
    for (int i = 0; i < settings->roster.count; i++)
        hash = player_hash(hash, &settings->roster.players[i]);
    snprintf(id, 17, "%016" PRIx64, hash);
    free(numbers);
}
