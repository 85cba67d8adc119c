// The flags of `plywood match`, which are also the keys of [match].
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/match/settings.h"

static bool set_openings(void *context, const char *word, const char *origin, Error *error) {
    static const char *const FORMATS[] = {"pgn", "epd", "sgf"},
                             *const ORDERS[] = {"sequential", "random"},
                             *const POLICIES[] = {"round", "encounter", "default"};
    (void)origin;
    MatchSettings *settings = context;
    OpeningSource *source = &settings->openings;
    if (!word) {
        *source = (OpeningSource){source->referee, source->rules, .seed = source->seed};
        return true;
    }
    int format = !source->is_pgn, order = source->shuffled,
        policy = settings->schedule.opening_per_pairing;
    int64_t start = source->skipped + 1;
    const Flag keys[] = {{"random", INTEGER_FLAG(&source->plies, 0, 1000)},
                         {"file", TEXT_FLAG(&source->file)},
                         {"format", CHOICE_FLAG(&format, FORMATS)},
                         {"order", CHOICE_FLAG(&order, ORDERS)},
                         {"plies", INTEGER_FLAG(&source->most_plies, 1, 1e9)},
                         {"start", INTEGER_FLAG(&start, 1, 1e9)},
                         {"policy", CHOICE_FLAG(&policy, POLICIES)}};
    if (!flag_set_word(keys, COUNT(keys), word, &settings->line.texts, error))
        return false;
    source->is_pgn = format == 0;
    source->shuffled = order == 1;
    source->skipped = start - 1;
    settings->schedule.opening_per_pairing = policy > 0;
    return !source->file || !source->plies ||
           fail(error, "openings takes random or file, not both");
}

static bool set_sprt(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    MatchSettings *settings = context;
    Sprt *sprt = &settings->sprt;
    const Flag keys[] = {{"elo0", REAL_FLAG(&sprt->elo0, -1000, 1000)},
                         {"elo1", REAL_FLAG(&sprt->elo1, -1000, 1000)},
                         {"alpha", REAL_FLAG(&sprt->alpha, 1e-9, 0.499)},
                         {"beta", REAL_FLAG(&sprt->beta, 1e-9, 0.499)},
                         {"model", CHOICE_FLAG(&sprt->model, MODEL_NAMES)}};
    settings->has_sprt = true;
    return !word || flag_set_word(keys, COUNT(keys), word, &settings->line.texts, error);
}

// cutechess-cli's pyramid has the games of a round robin, in another order.
static bool set_format(void *format, const char *text, const char *origin, Error *error) {
    static const struct {
        const char *name;
        Format format;
    } FORMATS[] = {{"roundrobin", ROUND_ROBIN},
                   {"gauntlet", GAUNTLET},
                   {"swiss", SWISS},
                   {"round-robin", ROUND_ROBIN},
                   {"pyramid", ROUND_ROBIN}};
    (void)origin;
    int index = names_choose(NAMES(FORMATS), text, "tournament", error);
    *(int *)format = (int)FORMATS[max(index, 0)].format;
    return index >= 0 || fail(error, "%s; there are roundrobin, gauntlet and swiss", error->text);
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

static bool is_player_word(const char *word, size_t place) {
    return place == 0 || strchr(word, '=') || player_word_is_switch(word);
}

static const char ENGINE_HELP[] =
    "add a player. Keys: name, cmd, arg, dir, proto, option.NAME, init, ponder;\n"
    "limits: movetime=MS, st=SECONDS, tc=[MOVES/]SECONDS+INC, depth, nodes;\n"
    "patience, in ms: timemargin (100), timeout (60000), starttime (10000);\n"
    "clock=fair|cpu|wall, memory=MB, sandbox=on|off";

static const char SUMMARY[] =
    "Plays refereed games between engines, and prints the standings.\n"
    "Ctrl-\\, SIGUSR1 or Ctrl-Break stops it after the games in progress.";
static const char EXAMPLE[] =
    "plywood match kalah -engine name=tuned -engine name=textbook option.Agent=alphabeta \\\n"
    "      depth=6 -each movetime=100 -rounds 5 -openings random=4";

bool match_read_flags(MatchSettings *settings, Words arguments, Error *error) {
    Schedule *schedule = &settings->schedule;
    const Flag own[] = {
        {"engine", "KEY=VALUE...", ENGINE_HELP, GROUP_FLAG(&settings->roster, roster_engine_flag),
         is_player_word},
        {"each", "KEY=VALUE...", "the same keys, for every player",
         GROUP_FLAG(&settings->roster, roster_each_flag), is_player_word},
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
        {"openings", "random=PLIES|file=F",
         "where rounds start. For a file: format=epd|pgn,\n"
         "order=sequential|random, plies=N, start=N",
         GROUP_FLAG(settings, set_openings)},
        {"srand", "N", "the seed of random openings, boards and agents (1)",
         INTEGER_FLAG(&settings->openings.seed, 0, 9e18)},
        {"tournament", "FORMAT",
         "roundrobin; gauntlet: the first engine against the rest;\n"
         "swiss: each round pairs players with like scores",
         CALL_FLAG(&schedule->format, set_format)},
        {"ranking", "ORDER", "points, wins or buchholz: what orders the standings",
         CHOICE_FLAG(&settings->ranking, RANKING_NAMES)},
        {"sprt", "elo0= elo1= alpha= beta=",
         "stop when the test decides (0, 5, 0.05, 0.05);\nmodel=logistic|normalized|bayesian",
         GROUP_FLAG(settings, set_sprt)},
        {"maxmoves", "N", "draw a game after so many moves of both sides together (5000)",
         INTEGER_FLAG(&settings->max_moves, 0, MOST_MOVES)},
        {"concurrency", "N", "games at once (1); 0 is one for each CPU, and -1 one fewer",
         INTEGER_FLAG(&settings->concurrency, -256, 256)},
        {"out", "FILE", "write a record of each game", TEXT_FLAG(&settings->out.path)},
        {"resume", "", "play what the record file lacks, also for new players and rounds",
         SWITCH_FLAG(&settings->out.resume)},
        {"html", "FILE", "at the end, write the record file's report as a web page",
         TEXT_FLAG(&settings->html)},
        {"gradebook", "FILE", "the same, as CSV with the students' ids",
         TEXT_FLAG(&settings->gradebook)},
        {"shard", "I/N", "play only the I-th of N slices", CALL_FLAG(schedule, set_shard)},
        {"referee", "CMD", "the engine that knows the rules (ply-GAME)",
         TEXT_FLAG(&settings->openings.referee)},
        {"game", "GAME", "the game, for an INI file", TEXT_FLAG(&settings->game)},
    };
    settings->line =
        (CommandLine){"match",    "GAME [FLAG...]", SUMMARY,           EXAMPLE,         true,
                      FLAGS(own), roster_entry,     &settings->roster, &settings->rules};
    return match_read_with_borrowed_flags(settings, arguments, error);
}
