#include "adapters/core/arena/schedule/resume.h"

#include <stdlib.h>

#include "adapters/core/io/text/print.h"

typedef struct {
    Tournament *tournament;
    const RecordList *old;
    KeyMap numbers;                // of the entrants, by name
    const RecordedPlayer **latest; // for each entrant, what its last record says; or NULL
    int64_t rounds;                // that the records reach
} Resumption;

bool resume_keep(void *list, const Record *record, Error *error) {
    (void)error;
    if (record->result != RESULT_NONE)
        record_list_add(list, record);
    return true;
}

static Fixture fixture_of(const Resumption *resumption, const Record *record) {
    Fixture fixture = {record->index, record->round};
    if (record->round < 0)
        fixture.round = schedule_fixture(&resumption->tournament->schedule, record->index).round;
    for (int side = 0; side < 2; side++)
        fixture.players[side] =
            keymap_get(&resumption->numbers, hash_text(0, record->names[side]), -1);
    return fixture;
}

// A hash that an older version did not record counts as unchanged.
static bool differs(const char *old, const char *now) {
    return *old && *now && !text_equal(old, now);
}

static bool check_record(Resumption *resumption, const Record *record, Error *error) {
    const Tournament *tournament = resumption->tournament;
    if (!text_equal(record->match, resumption->old->at[0].match) ||
        differs(record->setup, tournament->setup ? tournament->setup : ""))
        return fail(error, "its games were played with other settings");
    Fixture fixture = fixture_of(resumption, record);
    for (int side = 0; side < 2; side++) {
        int player = fixture.players[side];
        const RecordedPlayer *entry = &record->entries[side];
        if (player < 0)
            return fail(error, "it was played with other settings: '%s' is no longer a player",
                        record->names[side]);
        if (differs(entry->settings, tournament->entrants[player].settings))
            return fail(error, "'%s' played its games with other settings", record->names[side]);
        if (!resumption->latest[player] || entry->revision >= resumption->latest[player]->revision)
            resumption->latest[player] = entry;
    }
    resumption->rounds = max64(resumption->rounds, fixture.round + 1);
    return true;
}

// What has become of an entrant since its last game, or NULL if nothing has.
static const char *change_of(const Entrant *entrant, const RecordedPlayer *latest) {
    if (!latest)
        return "is new to this file";
    if (differs(latest->content, entrant->content))
        return "has changed, and plays all its games again";
    if (*latest->failure && !entrant->barred)
        return "now passes its trial, and plays all its games again";
    return NULL;
}

// An entrant may lack games only because the run was cut short, and then the total is as it was.
static bool find_changes(Resumption *resumption, Error *error) {
    Tournament *tournament = resumption->tournament;
    const Schedule *schedule = &tournament->schedule;
    const Record *last = &resumption->old->at[resumption->old->count - 1];
    for (int i = 0; i < schedule->players; i++) {
        Entrant *entrant = &tournament->entrants[i];
        const RecordedPlayer *latest = resumption->latest[i];
        const char *change = change_of(entrant, latest);
        entrant->revision = latest ? latest->revision + (change != NULL) : 0;
        tournament->done.renumbers |= entrant->revision > 0;
        if (change && latest && schedule->shards > 1)
            return fail(error,
                        "'%s' has changed, and a shard cannot replay the other shards' games",
                        entrant->player->name);
        if (change && (latest || last->total != schedule_size(schedule)))
            print_line(stdout, "%s %s", entrant->player->name, change);
    }
    return true;
}

static bool is_in_place(const Schedule *schedule, const Fixture *fixture) {
    Fixture scheduled = schedule_fixture(schedule, fixture->index);
    return scheduled.round == fixture->round && scheduled.players[0] == fixture->players[0] &&
           scheduled.players[1] == fixture->players[1];
}

// Returns whether the game still counts.
static bool take_game(Resumption *resumption, const Record *record) {
    Tournament *tournament = resumption->tournament;
    Fixture fixture = fixture_of(resumption, record);
    done_games_reserve(&tournament->done, record->index);
    if (tournament->swiss)
        swiss_keep(tournament->swiss, fixture.round, fixture.players[0], fixture.players[1]);
    else
        tournament->done.renumbers |= !is_in_place(&tournament->schedule, &fixture);
    for (int side = 0; side < 2; side++)
        if (record->entries[side].revision != tournament->entrants[fixture.players[side]].revision)
            return false;
    return (tournament->schedule.shards == 1 ||
            schedule_includes(&tournament->schedule, record->index)) &&
           done_games_add(&tournament->done, &tournament->schedule, &fixture);
}

static bool resume(Resumption *resumption, OnRecord count, void *context, Error *error) {
    Tournament *tournament = resumption->tournament;
    const Record *first = resumption->old->at, *end = first + resumption->old->count;
    for (const Record *record = first; record < end; record++)
        if (!check_record(resumption, record, error))
            return false;
    if (resumption->rounds > tournament->schedule.rounds)
        return fail(error, "it was played with other settings: it has games of %lld rounds",
                    (long long)resumption->rounds);
    if (!find_changes(resumption, error))
        return false;
    for (const Record *record = first; record < end; record++)
        if (take_game(resumption, record) && !count(context, record, error))
            return false;
    tournament->id = first->match;
    return !tournament->done.renumbers || tournament->schedule.shards == 1 ||
           fail(error, "it was played with other settings: a shard's players cannot change");
}

bool resume_tournament(Tournament *tournament, const RecordList *old, OnRecord count, void *context,
                       Error *error) {
    if (old->count == 0)
        return true;
    int players = tournament->schedule.players;
    Resumption resumption = {tournament, old,
                             .latest = allocate((size_t)players, sizeof(RecordedPlayer *))};
    for (int i = 0; i < players; i++)
        keymap_add(&resumption.numbers, hash_text(0, tournament->entrants[i].player->name), i);
    bool ok = resume(&resumption, count, context, error);
    keymap_clear(&resumption.numbers);
    free(resumption.latest);
    return ok;
}
