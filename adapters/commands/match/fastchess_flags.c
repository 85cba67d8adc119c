// The flags of `plywood match` that let the command lines of fastchess and cutechess-cli run as
// they are.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/match/settings.h"
#include "protocol/client/channel.h"

static bool is_number_word(const char *word, size_t place) {
    return place == 0 && isdigit((unsigned char)*word);
}

// A key of -resign or -draw that is left out has fastchess's default.
static bool set_resign(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    Adjudication *rules = context;
    const Flag keys[] = {{"movecount", INTEGER_FLAG(&rules->resign_count, 0, 1e6)},
                         {"score", INTEGER_FLAG(&rules->resign_score, 0, 1e9)},
                         {"twosided", SWITCH_FLAG(&rules->two_sided)}};
    if (!word)
        rules->resign_count = 1;
    return !word || flag_set_word(keys, COUNT(keys), word, NULL, error);
}

static bool set_draw(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    Adjudication *rules = context;
    const Flag keys[] = {{"movenumber", INTEGER_FLAG(&rules->draw_after, 0, 1e6)},
                         {"movecount", INTEGER_FLAG(&rules->draw_count, 0, 1e6)},
                         {"score", INTEGER_FLAG(&rules->draw_score, 0, 1e9)}};
    if (!word)
        rules->draw_count = 1;
    return !word || flag_set_word(keys, COUNT(keys), word, NULL, error);
}

// After `-games 1`, a repeat adds the second game, as in fastchess.
static bool set_repeat(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    MatchSettings *settings = context;
    if (word && !text_same_name(word, "true") &&
        !parse_integer(word, "repeat", 1, 1000000, &settings->schedule.repeats, error))
        return false;
    if (!word)
        settings->schedule.repeats = 2;
    settings->repeats_single_game = settings->games == 1 && settings->schedule.repeats == 2;
    return true;
}

static bool is_any_word(const char *word, size_t place) {
    (void)word, (void)place;
    return true;
}

// fastchess joins the words of -event and -site with nothing between them.
static bool join_word(void *target, const char *word, const char *origin, Error *error) {
    (void)error;
    char **text = target;
    char *joined =
        word ? text_format("%s%s%s", *text, *origin && **text ? " " : "", word) : text_copy("");
    free(*text);
    *text = joined;
    return true;
}

static bool set_affinity(void *affinity, const char *word, const char *origin, Error *error) {
    (void)origin;
    return affinity_parse(affinity, word && !text_same_name(word, "true") ? word : NULL, error);
}

// cutechess-cli writes `FILE min fi`, and fastchess `file=FILE min=true`.
static bool is_export_word(const char *word, size_t place) {
    return place == 0 || strchr(word, '=') || text_equal(word, "min") || text_equal(word, "fi");
}

static bool set_export(MatchSettings *settings, ExportFile *file, const char *word, Error *error) {
    static const char UNRECORDED[] = "it has no effect, as that is not recorded";
    static const char *const NOTATIONS[] = {"san", "lan", "uci"}; // a game has only its own
    Exports *exports = &settings->exports;
    const Flag keys[] = {{"file", TEXT_FLAG(&file->path)},
                         {"append", SWITCH_FLAG(&file->append)},
                         {"notation", CHOICE_FLAG(&(int){0}, NOTATIONS)},
                         {"min", SWITCH_FLAG(&exports->minimal)},
                         {"nodes", SWITCH_FLAG(&exports->with_nodes)},
                         {"nps", SWITCH_FLAG(&exports->with_nps)},
                         {"seldepth", NOTED_FLAG(UNRECORDED)},
                         {"hashfull", NOTED_FLAG(UNRECORDED)},
                         {"tbhits", NOTED_FLAG(UNRECORDED)},
                         {"pv", NOTED_FLAG(UNRECORDED)},
                         {"timeleft", NOTED_FLAG(UNRECORDED)},
                         {"latency", NOTED_FLAG(UNRECORDED)},
                         {"match_line", NOTED_FLAG(UNRECORDED)}};
    if (!word)
        *file = (ExportFile){file == &exports->pgn ? "plywood.pgn" : "plywood.epd", true};
    else if (strchr(word, '='))
        return flag_set_word(keys, COUNT(keys), word, &settings->line.texts, error);
    else if (text_equal(word, "min"))
        exports->minimal = true;
    else if (!text_equal(word, "fi")) // only finished games are ever written
        file->path = words_append(&settings->line.texts, word);
    return true;
}

static bool set_pgn(void *settings, const char *word, const char *origin, Error *error) {
    (void)origin;
    return set_export(settings, &((MatchSettings *)settings)->exports.pgn, word, error);
}

static bool set_epd(void *settings, const char *word, const char *origin, Error *error) {
    (void)origin;
    return set_export(settings, &((MatchSettings *)settings)->exports.epd, word, error);
}

// cutechess-cli calls games such as Clobber variants.
static bool set_variant(void *context, const char *text, const char *origin, Error *error) {
    (void)origin;
    MatchSettings *settings = context;
    if (text_same_name(text, "fischerandom"))
        return fail(error, "variant: fischerandom exists only in chess; use -openings");
    if (!text_same_name(text, "standard"))
        settings->variant = words_append(&settings->line.texts, text);
    return true;
}

// There is one output format, which scripts for either tool can read.
static bool set_output(void *unused, const char *word, const char *origin, Error *error) {
    static const char *const FORMATS[] = {"fastchess", "cutechess"};
    (void)unused, (void)origin;
    const Flag key = {"format", CHOICE_FLAG(&(int){0}, FORMATS)};
    return !word || flag_set_word(&key, 1, word, NULL, error);
}

static bool set_report(void *sprt, const char *word, const char *origin, Error *error) {
    (void)origin;
    bool by_pairs = true;
    bool ok =
        !word || flag_set_word(&(Flag){"penta", SWITCH_FLAG(&by_pairs)}, 1, word, NULL, error);
    ((Sprt *)sprt)->by_games = !by_pairs;
    return ok;
}

// fastchess has three such times. We have one, which is the longest of those given.
static bool allow_start_time(void *starttime, const char *text, const char *origin, Error *error) {
    (void)origin;
    int64_t milliseconds = 0;
    bool ok = parse_integer(text, "a time in ms", 1, 10000000000, &milliseconds, error);
    *(int64_t *)starttime = max64(*(int64_t *)starttime, milliseconds);
    return ok;
}

static bool is_debug_word(const char *word, size_t place) {
    return place == 0 && text_equal(word, "all");
}

static bool log_to_output(void *unused, const char *word, const char *origin, Error *error) {
    (void)unused, (void)word, (void)origin, (void)error;
    channel_log_to(stdout);
    return true;
}

// fastchess's shortcut for a long match of two engines.
static bool set_quick(void *context, const char *word, const char *origin, Error *error) {
    MatchSettings *settings = context;
    Roster *roster = &settings->roster;
    if (!word) {
        settings->schedule.rounds = 25000;
        settings->concurrency = -2;
        settings->adjudication = (Adjudication){.draw_count = 8, .draw_score = 8, .draw_after = 30};
        return roster_each_flag(roster, "tc=10+0.1", origin, error);
    }
    if (!text_after(word, "book="))
        return roster_engine_flag(roster, NULL, origin, error) &&
               roster_engine_flag(roster, word, origin, error);
    settings->openings.file = words_append(&settings->line.texts, text_after(word, "book="));
    return settings->openings.shuffled = true;
}

bool match_read_with_borrowed_flags(MatchSettings *settings, Words arguments, Error *error) {
    static const char TABLEBASES[] = "Syzygy tablebases exist only in chess";
    static bool always; // we restart a crashed engine, and never limit the concurrency
    Schedule *schedule = &settings->schedule;
    Adjudication *early = &settings->adjudication;
    const Flag borrowed[] = {
        {"games", "N", "games of each pairing in a round (2)",
         INTEGER_FLAG(&settings->games, 1, 1e6)},
        {"repeat", "[N]", "games on each opening (2)", GROUP_FLAG(settings, set_repeat),
         is_number_word},
        {"noswap", "", "do not exchange seats", SWITCH_FLAG(&schedule->no_swap)},
        {"reverse", "", "the second engine moves first", SWITCH_FLAG(&schedule->reversed)},
        {"seeds", "N", "how many engines run the gauntlet (1)",
         INTEGER_FLAG(&schedule->seeds, 1, 1000)},
        {"resign", "movecount= score= twosided=",
         "a side loses after so many scores of -score or less", GROUP_FLAG(early, set_resign)},
        {"draw", "movenumber= movecount= score=",
         "a draw after so many scores near 0 from both sides", GROUP_FLAG(early, set_draw)},
        {"use-affinity", "[CPUS]", "bind each game to its own CPUs, such as 3,5,7-11",
         GROUP_FLAG(&settings->affinity, set_affinity), is_number_word},
        {"wait", "MS", "rest between games", INTEGER_FLAG(&settings->wait_ms, 0, 1e9)},
        {"pgnout", "[FILE]", "also write the games as PGN", GROUP_FLAG(settings, set_pgn),
         is_export_word},
        {"epdout", "[FILE]", "also write their final positions", GROUP_FLAG(settings, set_epd),
         is_export_word},
        {"ratinginterval", "N", "in a pipe, print the ratings every N games",
         INTEGER_FLAG(&settings->rating_interval, 0, 1e9)},
        {"outcomeinterval", "N", INTEGER_FLAG(&settings->rating_interval, 0, 1e9)},
        {"scoreinterval", "N", INTEGER_FLAG(&settings->score_interval, 0, 1e9)},
        {"autosaveinterval", "N", INTEGER_FLAG(&settings->autosave_interval, 0, 1e9)},
        {"event", "NAME", GROUP_FLAG(&settings->exports.event, join_word), is_any_word},
        {"site", "NAME", GROUP_FLAG(&settings->exports.site, join_word), is_any_word},
        {"variant", "NAME", CALL_FLAG(settings, set_variant)},
        {"quick", "cmd=A cmd=B book=FILE", GROUP_FLAG(settings, set_quick)},
        {"output", "format=NAME", GROUP_FLAG(NULL, set_output)},
        {"report", "penta=true|false", GROUP_FLAG(&settings->sprt, set_report)},
        {"startup-ms", "MS", CALL_FLAG(&settings->starttime, allow_start_time)},
        {"ucinewgame-ms", "MS", CALL_FLAG(&settings->starttime, allow_start_time)},
        {"ping-ms", "MS", CALL_FLAG(&settings->starttime, allow_start_time)},
        {"debug", "[all]", GROUP_FLAG(NULL, log_to_output), is_debug_word},
        {"strict", "", SWITCH_FLAG(&settings->strict)},
        {"recover", "", SWITCH_FLAG(&always)},
        {"force-concurrency", "", SWITCH_FLAG(&always)},
        {"testEnv", "", NOTED_FLAG("it has no effect")},
        {"show-latency", "", NOTED_FLAG("it has no effect; -log has the time of every line")},
        {"crc32", "pgn=true", NOTED_FLAG("it has no effect")},
        {"resultformat", "FORMAT", NOTED_FLAG("it has no effect; plywood report has other forms")},
        {"compliance", "", REFUSED_FLAG("use plywood check")},
        {"check-mate-pvs", "", REFUSED_FLAG("checkmate exists only in chess")},
        {"bookmode", "", REFUSED_FLAG("Polyglot books exist only in chess")},
        {"tb", "", REFUSED_FLAG(TABLEBASES)},
        {"tbpieces", "", REFUSED_FLAG(TABLEBASES)},
        {"tbignore50", "", REFUSED_FLAG(TABLEBASES)},
        {"tbadjudicate", "", REFUSED_FLAG(TABLEBASES)},
    };
    settings->line.more_flags = borrowed;
    settings->line.more_count = COUNT(borrowed);
    return command_line_read(&settings->line, arguments, error);
}
