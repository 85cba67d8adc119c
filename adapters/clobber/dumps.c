#include "adapters/clobber/dumps.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "protocol/base/text.h"

char *dumps_make_folder(const char *parent, Error *error) {
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d_%H-%M-%S", localtime(&now));
    bool has_parent = mkdir(parent, 0777) == 0 || errno == EEXIST;
    for (int copy = 1; has_parent && (copy == 1 || errno == EEXIST); copy++) {
        char *path = text_format(copy == 1 ? "%s/%s" : "%s/%s_%d", parent, date, copy);
        if (mkdir(path, 0777) == 0)
            return path;
        int problem = errno;
        free(path);
        errno = problem;
    }
    error_set(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    return NULL;
}

static void write_ending(FILE *out, const Dump *dump, const double left[2]) {
    const Record *record = dump->record;
    int winner = record->result == RESULT_P2_WIN;
    if (record->result == RESULT_DRAW)
        fprintf(out, "%s. %s\n", record->both_lost ? "Both lost" : "Draw", record->detail);
    else if (record->reason != REASON_RULES)
        fprintf(out, "%s won. %s\n", record->names[winner], record->detail);
    else
        fprintf(out, "%s (%c) (%f seconds remaining) won.\n%s had %f seconds remaining.\n",
                record->names[winner], dump->symbols.sides[winner], left[winner],
                record->names[!winner], left[!winner]);
}

static void write_game(FILE *out, const Dump *dump) {
    const Record *record = dump->record;
    const json_t *moves = json_object_get(record->json, "moves");
    const json_t *times = json_object_get(record->json, "times");
    WireBoard board = dump->start;
    double left[2] = {dump->seconds[0], dump->seconds[1]};
    for (size_t i = 0; i < json_array_size(moves); i++) {
        WireMove move = wire_move_named(json_string_value(json_array_get(moves, i)));
        bool ends = i + 1 == json_array_size(moves) && record->reason == REASON_RULES;
        left[board.side] -= json_number_value(json_array_get(times, i)) / 1000;
        fprintf(out, "%s (%c) played %s\n", record->names[board.side],
                dump->symbols.sides[board.side], wire_move_text(move).text);
        wire_play(&board, move);
        fprintf(out, "%s\n",
                wire_state(&board, dump->symbols, "\n", ends ? record->result : RESULT_NONE).text);
    }
    write_ending(out, dump, left);
}

static const char *suffix_for(const Dump *dump, int side) {
    static const char *const SUFFIXES[2][3] = {{"LOSS", "DRAW", "WIN"},
                                               {"DQloss", "DQdraw", "DQwin"}};
    return SUFFIXES[dump->by_disqualification][record_half_points(dump->record, side)];
}

static char symbol_in_name(const Dump *dump, int side) {
    return dump->symbols.sides[side] == '/' ? '_' : dump->symbols.sides[side];
}

static bool write_copy(const char *folder, const Dump *dump, int side, Error *error) {
    const char *const *names = dump->record->names;
    char *own_folder = text_format("%s/%s", folder, names[side]);
    char *path = text_format("%s/%s(%c) vs %s(%c) #%lld %s.txt", own_folder, names[side],
                             symbol_in_name(dump, side), names[!side], symbol_in_name(dump, !side),
                             (long long)dump->number, suffix_for(dump, side));
    mkdir(own_folder, 0777);
    FILE *out = fopen(path, "w");
    if (out)
        write_game(out, dump);
    bool ok = (out && fclose(out) == 0) || fail(error, "%s: %s", path, strerror(errno));
    free(own_folder);
    free(path);
    return ok;
}

bool dump_write(const char *folder, const Dump *dump, Error *error) {
    return write_copy(folder, dump, 0, error) && write_copy(folder, dump, 1, error);
}
