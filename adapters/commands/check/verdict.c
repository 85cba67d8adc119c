#include "adapters/commands/check/verdict.h"

#include <stdlib.h>

#include "adapters/core/arena/entrants/trial.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/program.h"

bool is_handed_in(const char *path, const char *game) {
    const Proto *proto = game ? proto_of_submissions(game) : NULL;
    if (!path_exists(path))
        return false;
    if (is_folder(path) || is_archive(path))
        return true;
    bool is_script = *PROGRAM_EXTENSION && is_executable(path); // Windows has no permission to run
    if (!path_allows(path, MAY_RUN) && !is_script)
        return proto || (!game && path_has_extension(path, LANGUAGE_EXTENSIONS));
    return proto && !(proto->submission->takes_executables && is_executable(path)) &&
           proto->submission->fit(path) >= FITS;
}

static Pairs rules_for(const Player *player, const Pairs *given) {
    const SubmissionType *type = SEAT_KINDS[player->proto].submission;
    Words words = words_split(type && type->rules ? type->rules : "");
    Pairs rules = {0};
    for (size_t i = 0; i < words.count; i++)
        add_pair(&rules, words.at[i], "", &(Error){0});
    pairs_set_all(&rules, given);
    free(words.at);
    return rules;
}

bool verdict_give(Roster *roster, const char *game, const char *referee, const Pairs *options,
                  const Pairs *given_rules, bool *passed, Error *error) {
    roster_excuse_missing_sandbox(roster);
    if (!roster_build(roster, game, options, 0, error))
        return false;
    const Player *player = &roster->players[roster->count - 1];
    Pairs rules = rules_for(player, given_rules);
    Entrant entrant = {player};
    Tournament tournament = {.game = game,
                             .referee = referee,
                             .rules = &rules,
                             .entrants = &entrant,
                             .schedule.players = 1,
                             .concurrency = 1};
    bool tried = tournament_try_entrants(&tournament, TRIAL_OF_ONE, error);
    pairs_clear(&rules);
    if (!tried)
        return false;
    *passed = !entrant.fault.detail.text[0];
    if (*passed)
        print_line(stdout, "ok     %s passes the trial as proto=%s, and can play in the tournament",
                   player->name, SEAT_KINDS[player->proto].name);
    else
        print_line(stdout, "FAIL   %s fails the trial, and would %s: it %s", player->name,
                   entrant.barred ? "rank last" : "forfeit such games", entrant.fault.detail.text);
    if (*passed && program_chosen_file(player))
        print_line(stdout, "       the file chosen is %s", program_chosen_file(player));
    return true;
}
