// The course's traces of games: FOLDER/DATE/NICK/NICK(W) vs OTHER(R) #0 WIN.txt, one per player.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "adapters/clobber/moderator.h"
#include "protocol/os/path.h"

char *dumps_make_folder(const char *parent, Error *error) {
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d_%H-%M-%S", localtime(&now));
    bool has_parent = folder_make(parent) || errno == EEXIST;
    for (int copy = 1; has_parent && (copy == 1 || errno == EEXIST); copy++) {
        char *path = text_format(copy == 1 ? "%s/%s" : "%s/%s_%d", parent, date, copy);
        if (folder_make(path))
            return path;
        int problem = errno;
        free(path);
        errno = problem;
    }
    error_set(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    return NULL;
}

static const Entrant *entrant_of(const Moderator *moderator, const Record *record, int side) {
    return seating_find(&moderator->host.seating, record->names[side]);
}

static void write_ending(FILE *out, const Record *record, Symbols symbols, const double left[2]) {
    int winner = record->result == RESULT_P2_WIN;
    if (record->result == RESULT_DRAW)
        fprintf(out, "%s. %s\n", record->both_lost ? "Both lost" : "Draw", record->detail);
    else if (record->reason != REASON_RULES)
        fprintf(out, "%s won. %s\n", record->names[winner], record->detail);
    else
        fprintf(out, "%s (%c) (%f seconds remaining) won.\n%s had %f seconds remaining.\n",
                record->names[winner], symbols.sides[winner], left[winner], record->names[!winner],
                left[!winner]);
}

static void write_game(FILE *out, const Moderator *moderator, const Record *record) {
    Symbols symbols = moderator->course.symbols;
    const json_t *moves = json_object_get(record->json, "moves");
    const json_t *times = json_object_get(record->json, "times");
    WireBoard board = moderator->start;
    double left[2];
    for (int side = 0; side < 2; side++) {
        int64_t clock = entrant_of(moderator, record, side)->player->tc.clock;
        left[side] = clock == NO_LIMIT ? moderator->course.game_time : (double)clock / 1000;
    }
    for (size_t i = 0; i < json_array_size(moves); i++) {
        WireMove move = wire_move_named(json_string_value(json_array_get(moves, i)));
        bool ends = i + 1 == json_array_size(moves) && record->reason == REASON_RULES;
        left[board.side] -= json_number_value(json_array_get(times, i)) / 1000;
        fprintf(out, "%s (%c) played %s\n", record->names[board.side], symbols.sides[board.side],
                wire_move_text(move).text);
        wire_play(&board, move);
        fprintf(out, "%s\n",
                wire_state(&board, symbols, "\n", ends ? record->result : RESULT_NONE).text);
    }
    write_ending(out, record, symbols, left);
}

static bool is_disqualified(const Moderator *moderator, const Record *record, int side) {
    return entrant_of(moderator, record, side)->barred && record->reason != REASON_RULES &&
           record->result != win_for(side);
}

static char symbol_in_name(const Moderator *moderator, int side) {
    char symbol = moderator->course.symbols.sides[side];
    return symbol == '/' ? '_' : symbol;
}

bool dump_write(const Moderator *moderator, const Record *record, int side, Error *error) {
    static const char *const SUFFIXES[2][3] = {{"LOSS", "DRAW", "WIN"},
                                               {"DQloss", "DQdraw", "DQwin"}};
    bool by_disqualification =
        is_disqualified(moderator, record, 0) || is_disqualified(moderator, record, 1);
    const char *const *names = record->names;
    char *own_folder = text_format("%s/%s", moderator->dumps, names[side]);
    char *path = text_format("%s/%s(%c) vs %s(%c) #%lld %s.txt", own_folder, names[side],
                             symbol_in_name(moderator, side), names[!side],
                             symbol_in_name(moderator, !side), (long long)record->round,
                             SUFFIXES[by_disqualification][record_half_points(record, side)]);
    folder_make(own_folder);
    FILE *out = fopen(path, "w");
    if (out)
        write_game(out, moderator, record);
    bool ok = (out && fclose(out) == 0) || fail_on_file(error, path);
    free(own_folder);
    free(path);
    return ok;
}
