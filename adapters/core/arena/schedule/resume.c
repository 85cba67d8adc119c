#include "adapters/core/arena/schedule/resume.h"

#include <stdlib.h>

#include "adapters/core/io/text/print.h"
#include "protocol/option.h"

// What the records say of an entrant, under its highest revision.
typedef struct {
    bool has_games;
    int revision;
    const char *change; // since then, or NULL
} History;

typedef struct {
    Tournament *tournament;
    const RecordList *old;
    KeyMap by_name, by_id; // the entrants' numbers
    Schedule first;        // of the records that give no round
    History *histories;    // one for each entrant
} Resumption;

static bool setting_matches(const char *name, const char *old, const char *now, Error *error) {
    char *recordable = text_printable(now ? now : "");
    bool same = old && now && option_same_value(old, recordable);
    free(recordable);
    return same || fail(error, "%s was %s, and is now %s", name, old ? old : "not set",
                        now ? now : "not set");
}

bool settings_match(json_t *recorded, const Pairs *now, Error *error) {
    Pairs old = pairs_of_json(recorded);
    bool same = true;
    for (size_t i = 0; same && i < old.count + now->count; i++) {
        const char *name = (i < old.count ? old.at[i] : now->at[i - old.count]).name;
        same = setting_matches(name, pairs_get(&old, name), pairs_get(now, name), error);
    }
    pairs_clear(&old);
    return same;
}

// With an opening for each pairing, a late entry leaves no way to tell which one was due.
static bool check_opening(const Tournament *tournament, const Record *record, int64_t round,
                          Error *error) {
    const Schedule *schedule = &tournament->schedule;
    if (schedule->opening_per_pairing)
        return true;
    Fixture fixture = schedule_game(schedule, record->index, round, 0, 1);
    const Opening *due = openings_get(tournament->openings, fixture.opening, error);
    return due &&
           (record->opening == opening_hash(due->start, due->moves) ||
            fail(error, "game %lld began from another position, so with other rules or openings",
                 (long long)record->index + 1));
}

static bool check_setup(const Tournament *tournament, const Record *record, Error *error) {
    json_t *setup = json_object_get(record->json, "setup");
    if (record->round >= tournament->schedule.rounds)
        return fail(error, "it has games of %lld rounds or more", (long long)record->round + 1);
    if (json_is_object(setup))
        return settings_match(setup, &tournament->setup, error);
    return record->round < 0 || check_opening(tournament, record, record->round, error);
}

bool resume_check(const Tournament *tournament, const Record *record, Error *error) {
    if (!text_equal(record->game, tournament->game))
        return fail(error, "cannot resume: this is a game of %s", record->game);
    if (!settings_match(json_object_get(record->json, "rules"), tournament->rules, error))
        return fail(error, "cannot resume: it was played with other rules: %s", error->text);
    return check_setup(tournament, record, error) ||
           fail(error, "cannot resume: it was played with other settings: %s", error->text);
}

bool resume_keep(const Tournament *tournament, RecordList *old, const Record *record,
                 Error *error) {
    if (record->result == RESULT_NONE)
        return true;
    record_list_add(old, record);
    return resume_check(tournament, record, error);
}

// A student is known by id, since names change: a late entry may even take over a namesake's.
static int entrant_of(const Resumption *resumption, const Record *record, int side) {
    const char *student = record->entries[side].student;
    int named = keymap_get(&resumption->by_name, hash_text(0, record->names[side]), -1);
    const char *own = named < 0 ? "" : resumption->tournament->entrants[named].player->student;
    if (!*student || (own && text_equal(own, student)))
        return named;
    return keymap_get(&resumption->by_id, hash_text(0, student), own ? -1 : named);
}

static Fixture fixture_of(const Resumption *resumption, const Record *record) {
    Fixture fixture = {record->index, record->round};
    if (record->round < 0)
        fixture.round = schedule_fixture(&resumption->first, record->index).round;
    for (int side = 0; side < 2; side++)
        fixture.players[side] = entrant_of(resumption, record, side);
    return fixture;
}

// A hash that an older version did not record counts as unchanged.
static bool differs(const char *old, const char *now) {
    return *old && *now && !text_equal(old, now);
}

// What has become of an entrant since that game, or NULL if nothing has.
static const char *change_of(const Entrant *entrant, const RecordedPlayer *entry) {
    if (differs(entry->content, entrant->content))
        return "has changed, and plays all its games again";
    if (*entry->failure && !entrant->barred)
        return "now passes its trial, and plays all its games again";
    return NULL;
}

static void add_to_history(History *history, const Entrant *entrant, const RecordedPlayer *entry) {
    if (!history->has_games || entry->revision > history->revision)
        *history = (History){true, entry->revision};
    if (entry->revision == history->revision && !history->change)
        history->change = change_of(entrant, entry);
}

// A corrected submission plays all its games again, and may now be a kind of program that has
// another clock by default.
static bool has_same_settings(const Entrant *entrant, const RecordedPlayer *entry, Error *error) {
    return !entry->settings || (entrant->player->folder && change_of(entrant, entry)) ||
           settings_match(entry->settings, &entrant->settings, error);
}

static bool check_record(Resumption *resumption, const Record *record, Error *error) {
    const Tournament *tournament = resumption->tournament;
    if (!text_equal(record->match, resumption->old->at[0].match))
        return fail(error, "it holds the games of more than one match");
    Fixture fixture = fixture_of(resumption, record);
    if (fixture.round >= tournament->schedule.rounds)
        return fail(error, "it has games of more rounds");
    if (record->round < 0 && !check_opening(tournament, record, fixture.round, error))
        return fail(error, "it was played with other settings: %s", error->text);
    for (int side = 0; side < 2; side++) {
        int player = fixture.players[side];
        const RecordedPlayer *entry = &record->entries[side];
        if (player < 0)
            return fail(error, "it was played with other settings: '%s' is no longer a player",
                        record->names[side]);
        const Entrant *entrant = &tournament->entrants[player];
        if (!has_same_settings(entrant, entry, error))
            return fail(error, "'%s' played its games with other settings: %s", record->names[side],
                        error->text);
        add_to_history(&resumption->histories[player], entrant, entry);
    }
    return true;
}

// An entrant may lack games only because the run was cut short, and then the total is as it was.
static bool find_changes(Resumption *resumption, Error *error) {
    Tournament *tournament = resumption->tournament;
    const Schedule *schedule = &tournament->schedule;
    const Record *last = &resumption->old->at[resumption->old->count - 1];
    for (int i = 0; i < schedule->players; i++) {
        Entrant *entrant = &tournament->entrants[i];
        const History *history = &resumption->histories[i];
        entrant->revision = history->revision + (history->change != NULL);
        tournament->done.renumbers |= entrant->revision > 0;
        if (history->change && schedule->shards > 1)
            return fail(error,
                        "'%s' has changed, and a shard cannot replay the other shards' games",
                        entrant->player->name);
        if (history->change)
            print_line(stdout, "%s %s", entrant->player->name, history->change);
        else if (!history->has_games && last->total != schedule_size(schedule))
            print_line(stdout, "%s is new to this file", entrant->player->name);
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
    if (fixture.players[0] == fixture.players[1]) { // two uploads that once played as two students
        tournament->done.renumbers = true;
        return false;
    }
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

// The record goes by the names that its players have now.
static bool count_game(const Resumption *resumption, Record record, OnRecord count, void *context,
                       Error *error) {
    Fixture fixture = fixture_of(resumption, &record);
    for (int side = 0; side < 2; side++)
        record.names[side] = resumption->tournament->entrants[fixture.players[side]].player->name;
    return count(context, &record, error);
}

static bool resume(Resumption *resumption, OnRecord count, void *context, Error *error) {
    Tournament *tournament = resumption->tournament;
    const Record *first = resumption->old->at, *end = first + resumption->old->count;
    for (const Record *record = first; record < end; record++)
        if (!check_record(resumption, record, error))
            return false;
    if (!find_changes(resumption, error))
        return false;
    for (const Record *record = first; record < end; record++)
        if (take_game(resumption, record) &&
            !count_game(resumption, *record, count, context, error))
            return false;
    if (!first->entries[0].settings && tournament->setup.count > 0)
        print_warning("its first games do not record their settings: see that these are the same");
    tournament->id = first->match;
    return !tournament->done.renumbers || tournament->schedule.shards == 1 ||
           fail(error, "it was played with other settings: a shard's players cannot change");
}

// The oldest records give no round, and their indices count only the players that there were then.
static Schedule first_schedule(Schedule schedule, const RecordList *old) {
    KeyMap names = {0};
    for (size_t i = 0; i < 2 * old->count; i++)
        if (old->at[i / 2].round < 0)
            keymap_add(&names, hash_text(0, old->at[i / 2].names[i % 2]), 0);
    if (schedule.shards == 1)
        schedule.players = max((int)names.count, 2);
    keymap_clear(&names);
    return schedule;
}

bool resume_tournament(Tournament *tournament, const RecordList *old, OnRecord count, void *context,
                       Error *error) {
    if (old->count == 0)
        return true;
    int players = tournament->schedule.players;
    Resumption resumption = {tournament, old, .first = first_schedule(tournament->schedule, old),
                             .histories = allocate((size_t)players, sizeof(History))};
    for (int i = 0; i < players; i++) {
        const Player *player = tournament->entrants[i].player;
        keymap_add(&resumption.by_name, hash_text(0, player->name), i);
        if (player->student)
            keymap_add(&resumption.by_id, hash_text(0, player->student), i);
    }
    bool ok = resume(&resumption, count, context, error);
    keymap_clear(&resumption.by_name);
    keymap_clear(&resumption.by_id);
    free(resumption.histories);
    return ok;
}
