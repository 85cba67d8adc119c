#include "adapters/hex/sgf/game.h"

#include <inttypes.h>
#include <stdlib.h>

#include "adapters/core/game/line.h"
#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"

void hex_game_free(HexGame *game) {
    words_clear(&game->names);
    words_clear(&game->moves);
}

bool hex_game_has_swap(const HexGame *game) {
    return words_index(game->moves, "swap") >= 0;
}

static json_t *rules_of(const HexGame *game) {
    return json_pack("{so ss*}", "Size", json_sprintf("%d", game->start.size), "Swap",
                     hex_game_has_swap(game) ? "true" : NULL);
}

json_t *hex_game_record(const HexGame *game) {
    char match[17], *start = stones_fen(&game->start, game->first_colour);
    snprintf(match, sizeof match, "%016" PRIx64, game->identity);
    json_t *record = record_new(match, 0, "hex", game->names.at[0], game->names.at[1]);
    record_set_outcome(record, start, game->moves, game->result, game->reason, "");
    json_object_set_new(record, "rules", rules_of(game));
    free(start);
    return record;
}

json_t *hex_game_position(const HexGame *game) {
    char *start = stones_fen(&game->start, game->first_colour);
    json_t *position = json_pack("{ss so ss so}", "game", "hex", "rules", rules_of(game), "start",
                                 start, "moves", json_words(game->moves));
    free(start);
    return position;
}

bool hex_game_from_record(HexGame *game, const json_t *record, Error *error) {
    const char *name = json_text_or(record, "game", "hex"),
               *start = json_text_or(record, "start", NULL);
    int result = names_find(NAMES(RESULT_NAMES), json_text_or(record, "result", ""));
    *game = (HexGame){
        .start = stones_empty(HEX_DEFAULT_SIZE),
        .result = result < 0 ? RESULT_NONE : (Result)result,
        .reason =
            (Reason)max(names_find(NAMES(REASON_NAMES), json_text_or(record, "reason", "")), 0),
        .identity = hash_number(hash_text(0, json_text_or(record, "match", "")),
                                (uint64_t)json_integer_value(json_object_get(record, "index")))};
    words_append(&game->names, json_text_or(record, "p1", "Black"));
    words_append(&game->names, json_text_or(record, "p2", "White"));
    if (!text_equal(name, "hex"))
        return fail(error, "this is a game of %.40s, not hex", name);
    return moves_read(&game->moves, json_object_get(record, "moves"), error) &&
           (!start || stones_from_fen(start, &game->start, &game->first_colour, error));
}

HexBuilder hex_builder_begin(HexGame *game, Stones start, int first_colour) {
    *game = (HexGame){.start = start, .first_colour = first_colour, .result = RESULT_NONE};
    return (HexBuilder){game, start, first_colour};
}

int hex_builder_colour_to_move(const HexBuilder *builder) {
    return builder->to_move ^ builder->game->exchanged;
}

static HexCell our_cell(const HexBuilder *builder, HexCell cell) {
    return builder->game->exchanged ? hex_cell_mirrored(cell) : cell;
}

// After a set-up or a move out of turn, the board as it stands becomes the start position.
static void start_here(HexBuilder *builder) {
    HexGame *game = builder->game;
    game->shortened |= game->moves.count > 0;
    words_clear(&game->moves);
    game->start = builder->stones;
    game->first_colour = builder->to_move;
}

void hex_builder_put(HexBuilder *builder, HexCell cell, int colour) {
    cell = our_cell(builder, cell);
    builder->stones.at[cell.row][cell.col] =
        colour == HEX_NO_COLOUR ? HEX_EMPTY : hex_symbol(colour ^ builder->game->exchanged);
    start_here(builder);
}

void hex_builder_give_turn(HexBuilder *builder, int colour) {
    if (colour == hex_builder_colour_to_move(builder))
        return;
    builder->to_move = !builder->to_move;
    start_here(builder);
}

static void add_move(HexBuilder *builder, const char *move) {
    words_append(&builder->game->moves, move);
    builder->to_move = !builder->to_move;
}

bool hex_builder_play(HexBuilder *builder, HexCell cell, int colour, Error *error) {
    cell = our_cell(builder, cell);
    hex_builder_give_turn(builder, colour);
    if (!stones_place(&builder->stones, cell, builder->to_move, error))
        return fail(error, "the cell is occupied");
    add_move(builder, hex_cell_name(cell).text);
    return true;
}

bool hex_builder_swap(HexBuilder *builder, bool of_sides, Error *error) {
    if (stones_count(&builder->stones) != 1 || builder->game->moves.count > 1 ||
        builder->game->exchanged)
        return fail(error, "only the first stone can be swapped");
    hex_builder_give_turn(builder, HEX_WHITE);
    add_move(builder, "swap");
    builder->stones = stones_exchanged(&builder->stones);
    builder->game->exchanged = of_sides;
    return true;
}

void hex_builder_set_winner(HexBuilder *builder, int colour, Reason reason) {
    builder->game->result = win_for(colour ^ builder->game->exchanged);
    builder->game->reason = reason;
}
