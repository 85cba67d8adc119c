#include "adapters/core/game/terminal_board.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

static const char BETWEEN_WORDS[] = " ()[]";

static const BoardStyle *registered;

void board_style_register(BoardStyle *style) {
    style->next = registered;
    registered = style;
}

const BoardStyle *board_style(const char *game) {
    const BoardStyle *style = registered;
    while (style && !text_same_name(style->game, game))
        style = style->next;
    return style;
}

// Puts brackets around a word, or in place of its parentheses. Neighbours share one pair.
static void mark_word(char *line, size_t start, size_t end) {
    size_t left = start;
    if (line[end] != ' ')
        while (left > 0 && line[left - 1] == ' ')
            left--;
    if (left > 0)
        line[left - 1] = line[left - 1] == ']' ? ' ' : '[';
    line[end] = ']';
}

// Lets the game restyle the word that ends at column `end`, and moves `*start` to its new start.
static Ink ink_word(const BoardStyle *style, char *line, int number, size_t *start, size_t end) {
    char word[SYMBOL_SIZE] = "";
    if (end - *start >= SYMBOL_SIZE)
        return INK_PLAIN;
    Ink ink = style->ink(memcpy(word, line + *start, end - *start), number);
    memset(line + *start, ' ', end - *start);
    *start = end - strnlen(word, end);
    memcpy(line + *start, word, end - *start);
    return ink;
}

// The column before the word counts too, since the old word may have been longer.
static bool has_changed(const char *line, const char *before, size_t start, size_t end) {
    start -= start > 0;
    return strlen(before) < end || memcmp(before + start, line + start, end - start) != 0;
}

// The line ends with a blank. `before` is the same line before the last move, or NULL.
static void draw_line(FILE *out, const BoardStyle *style, const char *line, int number,
                      const char *before) {
    char *shown = text_copy(line);
    Ink *inks = allocate(strlen(line), sizeof *inks); // of the word that starts at each column
    for (size_t start, end = 0; line[start = end + strspn(line + end, BETWEEN_WORDS)];) {
        end = start + strcspn(line + start, BETWEEN_WORDS);
        bool changed = before && has_changed(line, before, start, end);
        Ink ink = ink_word(style, shown, number, &start, end);
        inks[start] = ink;
        if (changed)
            mark_word(shown, start, end);
    }
    for (size_t at = 0, size; shown[at + strspn(shown + at, " ")]; at += size) {
        size = strcspn(shown + at, BETWEEN_WORDS);
        Ink ink = size > 0 ? inks[at] : INK_PLAIN;
        size += size == 0;
        paint(out, ink, "%.*s", (int)size, shown + at);
    }
    fputc('\n', out);
    free(shown);
    free(inks);
}

// Removes the first line of the text, and returns a printable copy that ends with `ending`.
static char *take_line(const char **text, const char *ending) {
    int length = (int)strcspn(*text, "\n");
    char *line = text_format("%.*s%s", length, *text, ending);
    *text += length + ((*text)[length] != '\0');
    text_make_printable(line);
    return line;
}

void board_draw(FILE *out, const char *game, const Situation *situation) {
    bool is_drawn = situation->drawing && *situation->drawing;
    const BoardStyle *style = is_drawn ? board_style(game) : NULL;
    const char *now = is_drawn ? situation->drawing : situation->fen;
    const char *before = situation->drawing_before;
    for (int number = 0; *now && !(style && text_after(now, "Fen:")); number++) {
        char *line = take_line(&now, style ? " " : "");
        char *old = before ? take_line(&before, " ") : NULL;
        if (style)
            draw_line(out, style, line, number, old);
        else
            fprintf(out, "%s\n", line);
        free(line);
        free(old);
    }
    if (style && style->caption)
        fprintf(out, "%s\n", style->caption);
}

const char *board_notation(const char *game) {
    return board_style(game) ? board_style(game)->notation : "Type one of the listed moves.";
}

void board_explain(const char *game, const Situation *situation, const char *move, Error *why) {
    const BoardStyle *style = board_style(game);
    char *lower = text_copy(move);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (text_equal(lower, "swap"))
        error_set(why,
                  "'%s' is not allowed here. It needs the pie rule, and only the second player's "
                  "first move may be a swap.",
                  move);
    else if (text_equal(lower, "pass"))
        error_set(why, "'%s' is not allowed here. These rules have no pass.", move);
    else if (!style)
        error_set(why, "'%.60s' is not allowed here.", move);
    else if (!style->explain(situation, lower, why))
        error_set(why, "'%.60s' is not a move. %s", move, style->notation);
    free(lower);
}
