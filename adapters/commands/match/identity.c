#include "adapters/commands/match/identity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "adapters/core/cli/shell.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/program.h"

// An unfinished match of the first release may have had this many more rounds than its file shows.
enum { MOST_UNSEEN_ROUNDS = 1000 };

static void write_hash(char text[17], uint64_t hash) {
    snprintf(text, 17, "%016" PRIx64, hash);
}

// Settings that the first release lacked count only where they are given, so its ids stay the same.
static uint64_t hash_later_settings(uint64_t hash, const MatchSettings *settings) {
    const Schedule *schedule = &settings->schedule;
    const Adjudication *early = &settings->adjudication;
    const int64_t numbers[] = {schedule->seeds,      schedule->repeats,
                               schedule->single,     schedule->no_swap,
                               schedule->reversed,   schedule->opening_per_pairing,
                               settings->sprt.model, settings->has_sprt && settings->sprt.by_games,
                               early->resign_count,  early->resign_score,
                               early->two_sided,     early->draw_count,
                               early->draw_score,    early->draw_after};
    for (size_t i = 0; i < COUNT(numbers); i++)
        hash = numbers[i] ? hash_number(hash_number(hash, i), (uint64_t)numbers[i]) : hash;
    return hash;
}

static uint64_t hash_settings(const MatchSettings *settings, const Openings *openings,
                              int64_t rounds) {
    const Sprt *sprt = &settings->sprt;
    char *numbers = text_format(
        "%d %" PRId64 " %" PRId64 " %d %g %g %g %g", settings->schedule.format, rounds,
        settings->max_moves, settings->has_sprt, sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta);
    uint64_t hash =
        hash_text(hash_text(hash_text(0, settings->game), settings->openings.referee), numbers);
    free(numbers);
    return hash_later_settings(openings_hash(pairs_hash(hash, &settings->rules), openings),
                               settings);
}

// With `names`, only the players that it has take part.
static uint64_t hash_match(const MatchSettings *settings, const Openings *openings, int64_t rounds,
                           const KeyMap *names) {
    uint64_t hash = hash_settings(settings, openings, rounds);
    for (int i = 0; i < settings->roster.count; i++) {
        const Player *player = &settings->roster.players[i];
        if (!names || keymap_has(names, hash_text(0, player->name)))
            hash = player_hash(hash, player);
    }
    return hash;
}

MatchIdentity match_identify(const MatchSettings *settings, const Openings *openings) {
    MatchIdentity identity;
    write_hash(identity.id, hash_match(settings, openings, settings->schedule.rounds, NULL));
    write_hash(identity.setup, hash_settings(settings, openings, 0));
    return identity;
}

// Leaves the hash as it is if there is no such file.
static uint64_t hash_file(uint64_t hash, const char *dir, const char *name) {
    char *path = dir && *name != '/' ? text_format("%s/%s", dir, name) : text_copy(name);
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    free(path);
    if (!file)
        return hash;
    unsigned char bytes[4096];
    for (size_t count;
         !feof(file) && !ferror(file) && (count = fread(bytes, 1, sizeof bytes, file));)
        for (size_t i = 0; i < count; i++)
            hash = hash_byte(hash, bytes[i]);
    fclose(file);
    return hash_number(hash, 0);
}

// Of the scripts that the command names, or else of its program if that is given by a path. Its
// other arguments may be files that it writes. 0 if there is nothing to go by.
static uint64_t hash_program(const Player *player) {
    static const char *const SCRIPTS[] = {".py", ".sh", ".jar", ".java", ".js",
                                          ".rb", ".pl", ".rkt", ".lua",  NULL};
    Words argv = {0};
    uint64_t hash = 0;
    if (!strchr(player->command, '/') && !strchr(player->command, '.'))
        return 0;
    bool ok = command_split(player->command, &argv, &(Error){0});
    for (size_t i = 1; ok && i < argv.count; i++)
        if (path_has_extension(argv.at[i], SCRIPTS))
            hash = hash_file(hash, player->dir, argv.at[i]);
    if (ok && !hash && strcspn(player->command, "/") < strcspn(player->command, " "))
        hash = hash_file(hash, player->dir, argv.at[0]);
    words_clear(&argv);
    return hash;
}

// A submission is known by its content. It may come again under another path, or in another
// submission type.
void entrant_identify(Entrant *entrant, bool is_submission) {
    Player player = *entrant->player;
    uint64_t content =
        is_submission && player.fingerprint ? player.fingerprint : hash_program(&player);
    if (is_submission) {
        player.command = player.dir = NULL;
        player.proto = 0;
    }
    write_hash(entrant->settings, player_hash((uint64_t)player.memory, &player));
    if (content)
        write_hash(entrant->content, content);
}

// Whether these players, with some number of rounds, make a match with this id.
static bool is_match(const MatchSettings *settings, const Openings *openings, const Record *last,
                     const KeyMap *names, Schedule *schedule) {
    *schedule = settings->schedule;
    schedule->players = names ? (int)names->count : schedule->players;
    if (schedule->players < 2)
        return false;
    int64_t fewest = schedule_fixture(schedule, last->index).round + 1;
    for (int64_t more = 0; more <= MOST_UNSEEN_ROUNDS; more++) {
        char id[17];
        int64_t rounds = more == 0 ? schedule->rounds : fewest + more - 1;
        write_hash(id, hash_match(settings, openings, rounds, names));
        if (rounds <= schedule->rounds && text_equal(id, last->match))
            return true;
    }
    return false;
}

// The first release gave a course's own kind of program 100 ms a move, not that course's clock.
static bool restore_old_default_limit(Roster *roster) {
    bool any = false;
    for (Player *player = roster->players; player < roster->players + roster->count; player++) {
        const SubmissionType *type = SEAT_KINDS[player->proto].submission;
        TimeControl usual = player->tc;
        if (type)
            set_course_limit(type, &usual);
        if (type && usual.movetime == player->tc.movetime && usual.clock == player->tc.clock) {
            player->tc.movetime = 100;
            player->tc.clock = NO_LIMIT;
            any = true;
        }
    }
    return any;
}

static bool is_match_or_part(const MatchSettings *settings, const Openings *openings,
                             const Record *last, const KeyMap *names, Schedule *schedule) {
    return is_match(settings, openings, last, NULL, schedule) ||
           is_match(settings, openings, last, names, schedule);
}

bool match_recognise_old_records(MatchSettings *settings, const Openings *openings,
                                 RecordList *records, Error *error) {
    if (records->count == 0)
        return true;
    Record *end = records->at + records->count;
    const Record *last = NULL;
    KeyMap names = {0};
    for (const Record *record = records->at; record < end; record++)
        for (int side = 0; side < 2 && !*record->setup; side++) {
            keymap_add(&names, hash_text(0, record->names[side]), 0);
            last = !last || record->index > last->index ? record : last;
        }
    Schedule schedule;
    bool ok = !last || is_match_or_part(settings, openings, last, &names, &schedule);
    if (!ok && restore_old_default_limit(&settings->roster) &&
        (ok = is_match_or_part(settings, openings, last, &names, &schedule)))
        print_warning("the submissions keep the 100 ms a move with which this file was begun");
    keymap_clear(&names);
    for (Record *record = records->at; ok && last && record < end; record++)
        if (!*record->setup)
            record->round = schedule_fixture(&schedule, record->index).round;
    return ok || fail(error, "its games were played with other settings");
}
