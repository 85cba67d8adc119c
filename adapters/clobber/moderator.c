// `plywood host clobber`: the course's tournament rules, and its dumps.
#include "adapters/clobber/moderator.h"

#include <math.h>
#include <stdlib.h>

#include "adapters/core/cli/commands.h"
#include "protocol/os/path.h"

enum { DEFAULT_PATIENCE_MS = 10000 };

static Series *series_of(const Moderator *moderator, const Fixture *fixture) {
    return &moderator->series[fixture->players[0] * MOST_SEATS + fixture->players[1]];
}

static int64_t series_games(const Series *series) {
    return series->results[0] + series->results[1] + series->results[2];
}

// A series is played in order, since its earlier games may settle the later ones.
static bool may_start(void *moderator, const Fixture *fixture) {
    return series_games(series_of(moderator, fixture)) == fixture->round;
}

static bool award(void *context, const Fixture *fixture, Award *award) {
    const Moderator *moderator = context;
    const Entrant *entrants = moderator->host.tournament.entrants;
    const Series *series = series_of(moderator, fixture);
    int64_t games = series_games(series), enough = moderator->course.consecutive_wins;
    int winner = series->results[RESULT_P2_WIN] > 0;
    if (games == 0 || series->results[win_for(winner)] < games)
        return false;
    *award = (Award){win_for(winner), REASON_CREDITED};
    if (clobber_client_is_deterministic(entrants[fixture->players[0]].seat) &&
        clobber_client_is_deterministic(entrants[fixture->players[1]].seat))
        error_set(&award->detail, "both players are deterministic");
    else if (enough > 0 && games >= enough)
        error_set(&award->detail, "after %lld wins in a row", (long long)enough);
    return award->detail.text[0] != '\0';
}

static void count_in_series(Host *host, const Record *record) {
    Fixture fixture = {0};
    for (int side = 0; side < 2; side++)
        fixture.players[side] =
            (int)(seating_find(&host->seating, record->names[side]) - host->tournament.entrants);
    series_of((Moderator *)host, &fixture)->results[record->result]++;
}

static void on_record(Host *host, const Record *record, const GameLoop *game) {
    (void)game;
    count_in_series(host, record);
    Error error;
    for (int side = 0; side < 2 && record->reason != REASON_CREDITED; side++)
        if (!dump_write((Moderator *)host, record, side, &error))
            print_warning("%s", error.text);
}

static const HostDialect DIALECT = {.game = "clobber",
                                    .wire = {"\n", GUEST_LINE_LIMIT},
                                    .farewell = "DONE",
                                    .guest_kind = &CLOBBER_CLIENT_SEAT,
                                    .ranking = RANK_BY_WINS,
                                    .welcome = clobber_client_welcome,
                                    .on_record = on_record,
                                    .on_old_record = count_in_series,
                                    .award = award,
                                    .may_start = may_start};

// The course's HOST tells clients where to go, and so does not open the host to the network.
static void apply_course(Moderator *moderator) {
    HostSettings *settings = &moderator->host.settings;
    const Course *course = &moderator->course;
    settings->port = settings->port == NO_LIMIT ? course->port : settings->port;
    settings->seats = settings->seats ? settings->seats : course->clients;
    settings->rounds = settings->rounds ? settings->rounds : course->games;
    settings->move_limit_ms = llround(1000 * fmin(course->move_time, course->max_move_time));
    moderator->start = course->cols ? wire_start((int)course->rows, (int)course->cols)
                                    : wire_start(COURSE_COLS + 1, COURSE_COLS);
    settings->start = words_append(&settings->line.texts, wire_fen(&moderator->start).text);
    if (!settings->address && course->host && !text_equal(course->host, LOOPBACK) &&
        !text_equal(course->host, "localhost"))
        print_warning("HOST is for clients; to admit other machines add --host 0.0.0.0");
}

static bool read_settings(Moderator *moderator, Words arguments, const char **dumps, Error *error) {
    Host *host = &moderator->host;
    const Flag flags[] = {
        COURSE_FLAGS(&moderator->course),
        HOST_FLAGS(&host->settings),
        {"dumps", "FOLDER", "where the traces of games and the records go (Dumps)",
         TEXT_FLAG(dumps)},
        {"patience", "MS", "the wait for a greeting, and for the answer to OVER (10000)",
         INTEGER_FLAG(&moderator->patience_ms, 1, 1e9)},
    };
    host->settings.line = (CommandLine){
        "host", "clobber [FLAG...]",
        "Runs a Clobber tournament for the course's clients, on port 32101 unless told otherwise.",
        "plywood host clobber --course config --engine name=Plywood movetime=1000", FLAGS(flags)};
    if (!host_read_settings(host, course_take_configs(&moderator->course, arguments), error) ||
        !course_load(&moderator->course, COURSE_SECONDS, error))
        return false;
    apply_course(moderator);
    return true;
}

static bool run(Moderator *moderator, const char *dumps, Error *error) {
    Host *host = &moderator->host;
    moderator->dumps = dumps_make_folder(dumps, error);
    if (!moderator->dumps)
        return false;
    if (!host->settings.out.path)
        host->settings.out.path =
            words_adopt(&host->settings.line.texts, text_format("%s.jsonl", moderator->dumps));
    moderator->series = allocate((size_t)MOST_SEATS * MOST_SEATS, sizeof(Series));
    bool finished = host_run(host, error);
    if (!folder_remove(moderator->dumps)) // it goes only if no game was played
        host_say(host, "The dumps are in %s, and the records in %s", moderator->dumps,
                 host->settings.out.path);
    return finished;
}

static int host_clobber(Words arguments) {
    Moderator moderator = {{&DIALECT, {.port = NO_LIMIT}}, .patience_ms = DEFAULT_PATIENCE_MS};
    const char *dumps = "Dumps";
    Error error;
    bool valid = read_settings(&moderator, arguments, &dumps, &error);
    int status =
        host_finish(&moderator.host, valid, valid && run(&moderator, dumps, &error), &error);
    course_free(&moderator.course);
    free(moderator.dumps);
    free(moderator.series);
    return status;
}

SUBCOMMAND(host_clobber, "host", "clobber", "", "be the Clobber course's tournament moderator")
