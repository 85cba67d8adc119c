#include "adapters/hex/sim_board.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/core/io/keymap.h"
#include "adapters/core/io/terminal/terminal.h"
#include "protocol/base/text.h"

static const int FACTORS[] = {-1, -100, -10000};
const Measure HEX_MEASURE = {"Weight", "Expansions", 4, FACTORS, COUNT(FACTORS)};

static const char SEPARATORS[] = " \t,;:=[]";

// A spot is a cell by the assignment's name, whose rows count from the other side.
static char *tile_at(Stones *stones, HexCell spot) {
    return &stones->at[stones->size - 1 - spot.row][spot.col];
}

static int size_of(const char *fen) {
    return (int)strcspn(fen, "/");
}

// The length of the cell's name that starts the text, or 0.
static int read_spot(const char *text, HexCell *spot) {
    if (!isalpha((unsigned char)text[0]) || text[1] < '1' || text[1] > '9')
        return 0;
    char *end;
    *spot = (HexCell){toupper((unsigned char)text[0]) - 'A',
                      (int)min64(strtol(text + 1, &end, 10), DIAMOND_MOST + 1) - 1};
    return (int)(end - text);
}

// Mirroring is its own inverse, so only the letter case tells the two notations apart.
static char *mirrored(const char *fen, const char *name, char first_letter) {
    HexCell spot;
    int size = size_of(fen);
    return hex_cell_parse(name, size, &spot, &(Error){0})
               ? text_format("%c%d", first_letter + spot.col, size - spot.row)
               : NULL;
}

char *diamond_cell_of_move(const char *fen, const char *move) {
    return mirrored(fen, move, 'A');
}

char *diamond_move_of_cell(const char *fen, const char *cell) {
    return mirrored(fen, cell, 'a');
}

// Rows and columns of the picture count from 0, from the top left.
static int row_length(int size, int row) {
    return size - abs(size - 1 - row);
}

static HexCell spot_at(int size, int row, int column) {
    int height = 2 * size - 2 - row, letter = min(height, size - 1) - column;
    return (HexCell){letter, height - letter};
}

static void write_label(FILE *out, HexCell spot, int width) {
    HexName name = hex_cell_name(spot);
    name.text[0] = (char)toupper(name.text[0]);
    paint(out, INK_FAINT, "%*s", width, name.text);
}

void diamond_draw(FILE *out, const char *fen, const char *marked) {
    int size = size_of(fen), half_step = size <= 11 ? 3 : 2;
    HexCell mark = {-1, -1};
    if (marked && read_spot(marked, &mark))
        mark.row = size - 1 - mark.row;
    for (int row = 0; row < 2 * size - 1; row++) {
        int length = row_length(size, row);
        write_label(out, spot_at(size, row, 0), 3 + half_step * (size - length));
        for (int column = 0; column < length; column++) {
            HexCell spot = spot_at(size, row, column);
            char stone = fen[(size - 1 - spot.row) * (size + 1) + spot.col];
            int kind = stone == 'b' ? 0 : stone == 'w' ? 1 : 2;
            fprintf(out, "%*s", column ? 2 * half_step - 3 : 1, "");
            char symbol[] = {kind < 2 || stone == HEX_EMPTY ? "RB0"[kind] : stone, '\0'};
            paint_cell(out, (Ink[]){INK_P1, INK_P2, INK_PLAIN}[kind], symbol,
                       spot.col == mark.col && spot.row == mark.row);
        }
        fputc(' ', out);
        write_label(out, spot_at(size, row, length - 1), 0);
        fputc('\n', out);
    }
}

// Skips the names that label a printed board, so that one can be pasted back.
static bool read_row(const char *line, int row, Stones *diamond, Error *error) {
    int column = 0, length = row_length(diamond->size, row);
    while (*(line += strspn(line, SEPARATORS))) {
        HexCell spot;
        int label = read_spot(line, &spot);
        line += label;
        if (label > 0)
            continue;
        char tile = (char)toupper((unsigned char)*line);
        if (!strchr("RB0O.", tile))
            return fail(error, "row %d, column %d: '%.*s' is not R, B or 0", row + 1, column + 1,
                        tile & 0x80 ? (int)strcspn(line, SEPARATORS) : 1, line);
        spot = spot_at(diamond->size, row, column);
        if (column++ < length && strchr("RB", tile))
            *tile_at(diamond, spot) = hex_symbol(tile == 'B');
        line++;
    }
    return column == length ||
           fail(error, "row %d, column %d: the row has %d tiles, but should have %d", row + 1,
                min(column, length) + 1, column, length);
}

static bool read_picture(Words lines, Stones *diamond, Error *error) {
    if (lines.count > 2 * DIAMOND_MOST - 1)
        return fail(error, "the diamond has %zu rows; the most is %d", lines.count,
                    2 * DIAMOND_MOST - 1);
    int rows = (int)lines.count;
    diamond->size = rows / 2 + 1;
    // With a row missing or too many, only the rows that surely widen can be judged.
    for (int row = 0; row < (rows % 2 ? rows : rows / 2); row++)
        if (!read_row(lines.at[row], row, diamond, error))
            return false;
    return (rows % 2 == 1 && rows > 1) ||
           fail(error,
                "row %d is the last, but a diamond has 3, 5, 7... rows: it widens from one "
                "tile and narrows to one again",
                rows);
}

// Takes one word of `size 5`, `R A1 B2` or `B C3`. `subject` is the last of those three keywords.
static bool read_list_word(const char *word, char *subject, Stones *diamond, Error *error) {
    static const char *const KEYWORDS[] = {"size", "R", "B", "red", "blue"};
    int64_t size;
    HexCell spot;
    if (names_find(NAMES(KEYWORDS), word) >= 0) {
        *subject = (char)toupper((unsigned char)*word);
    } else if (*subject == 'S') {
        if (!parse_integer(word, "the size", 2, DIAMOND_MOST, &size, error))
            return false;
        diamond->size = (int)size;
    } else if (!hex_cell_parse(word, diamond->size, &spot, error)) {
        return fail(error, "'%.20s' is not a cell from A1 to %c%d", word, 'A' + diamond->size - 1,
                    diamond->size);
    } else if (*tile_at(diamond, spot) != HEX_EMPTY) {
        return fail(error, "%s is listed twice", word);
    } else {
        *tile_at(diamond, spot) = hex_symbol(*subject == 'B');
    }
    return true;
}

static bool read_lists(Words lines, Stones *diamond, Error *error) {
    char subject = 'S';
    bool ok = true, any_tiles = false;
    for (size_t row = 0; ok && row < lines.count; row++) {
        char *line = text_copy(lines.at[row]), *rest;
        for (char *word = strtok_r(line, SEPARATORS, &rest); ok && word;
             word = strtok_r(NULL, SEPARATORS, &rest)) {
            ok = read_list_word(word, &subject, diamond, error) &&
                 (subject != 'S' || !any_tiles || fail(error, "the size must come first"));
            any_tiles |= subject != 'S';
            if (!ok)
                error_set(error, "row %zu, column %td: %s", row + 1, word - line + 1, error->text);
        }
        free(line);
    }
    return ok;
}

// A picture starts with one tile, or with its label. A list starts with a word, and goes on.
static bool is_list(const char *line) {
    size_t length = strcspn(line, SEPARATORS);
    HexCell spot;
    const char *next = line + length + strspn(line + length, SEPARATORS);
    return !strncasecmp(line, "size", 4) || (strchr("RBrb", *line) && !read_spot(line, &spot) &&
                                             (line[length] == ':' || read_spot(next, &spot)));
}

bool diamond_is_board(Words lines) {
    while (lines.count > 1 && *lines.at[0] == '#')
        words_take(&lines);
    const char *top = lines.at[0] + read_spot(lines.at[0], &(HexCell){0}); // after any label
    top += strspn(top, SEPARATORS);
    bool is_tile = *top && strchr("RrBb0Oo.", *top) && strcspn(top, SEPARATORS) == 1;
    return is_list(lines.at[0]) || is_tile;
}

char *diamond_read(Words lines, Error *error) {
    Stones diamond = stones_empty(DIAMOND_DEFAULT);
    Words rows = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.at[i] != '#')
            words_append(&rows, lines.at[i]);
    bool ok = rows.count == 0
                  ? fail(error, "there is no board")
                  : (is_list(rows.at[0]) ? read_lists : read_picture)(rows, &diamond, error);
    words_clear(&rows);
    return ok ? stones_fen(&diamond, HEX_BLACK) : NULL;
}

char *diamond_random(int size, int opposing, int own, int64_t seed) {
    Stones diamond = stones_empty(size);
    uint64_t draws = 0;
    for (int placed = 0; placed < opposing + own;) {
        int cell =
            (int)(hash_number(hash_number(0, (uint64_t)seed), draws++) % (uint64_t)(size * size));
        char *tile = tile_at(&diamond, (HexCell){cell / size, cell % size});
        if (*tile == HEX_EMPTY)
            *tile = hex_symbol(placed++ < opposing ? HEX_WHITE : HEX_BLACK);
    }
    return stones_fen(&diamond, HEX_BLACK);
}
