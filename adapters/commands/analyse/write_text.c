// Analysis for people to read: a position's best lines, and an annotated game.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/analyse/write.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_table.h"

enum { VARIATION_PLIES = 6 };

static ShortText score_phrase(const Info *line, double scale) {
    if (line->score_kind == SCORE_ABSENT)
        return short_text("no score");
    if (line->score_kind == SCORE_MATE)
        return short_text("%s in %lld", line->score > 0 ? "win" : "loss", llabs(line->score));
    return short_text("%+lld (%.0f%%)", (long long)line->score, chance_of_score(line, scale));
}

// An estimate never shows as 0% or 100%, which would pass for a proof.
static ShortText chance_phrase(const AnalysisJob *game, const AnalysisResult *result, int side) {
    double chance = chance_for_side(game, result, side);
    if (result->solved && text_after(result->solved, "cost"))
        return short_text("%s", result->solved);
    if (result_is_proved(result))
        return short_text("%s", chance > 50 ? "won" : chance < 50 ? "lost" : "drawn");
    return isnan(chance) ? short_text("unknown") : short_text("%.0f%%", fmin(fmax(chance, 1), 99));
}

static void write_line(FILE *out, const char *value, Words moves) {
    char *joined = words_join(moves);
    print_line(out, "  %-*s%s%s", *joined ? 14 : 0, value, *joined ? "  " : "", joined);
    free(joined);
}

static void write_position(FILE *out, const AnalysisJob *position) {
    const AnalysisResult *result = &position->results[0];
    print_line(out, "%s", result->fen);
    if (result->outcome != RESULT_NONE)
        print_line(out, "  the game is over: %s", RESULT_NAMES[result->outcome]);
    if (result->solved)
        write_line(out, short_text("solved %s", result->solved).text, result_best_line(result).pv);
    for (size_t i = result->solved != NULL; i < result->line_count; i++)
        write_line(out, score_phrase(&result->lines[i], position->scale).text, result->lines[i].pv);
    if (position->best.count > 0 && job_is_correct(position))
        fputs("  correct\n", out);
    else if (position->best.count > 0)
        write_line(out, "wrong; best is", position->best);
}

static Words variation_of(const Info *line) {
    return (Words){line->pv.at, (size_t)min64((int64_t)line->pv.count, VARIATION_PLIES)};
}

// The engine's first choice for a marked move; or, with --multipv, its choices for every move.
static char *alternatives(const AnalysisJob *game, size_t ply) {
    const AnalysisResult *result = &game->results[ply];
    if (result->line_count < 2)
        return move_mark(game, ply) == MOVE_SOUND || result->line_count == 0
                   ? text_copy("")
                   : words_join(variation_of(result->lines));
    Words choices = {0};
    for (size_t i = 0; i < result->line_count; i++) {
        const Info *line = &result->lines[i];
        words_adopt(&choices, text_format("%s%s: %s", choices.count ? "| " : "", line->pv.at[0],
                                          score_phrase(line, game->scale).text));
    }
    char *text = words_join(choices);
    words_clear(&choices);
    return text;
}

static void write_moves(FILE *out, const AnalysisJob *game) {
    TextTable table = {0};
    text_table_add_columns(&table, "No|Side|Move|Before|After|Loss|Mark|Engine's choice");
    for (size_t ply = 0; ply < game->moves.count; ply++) {
        const AnalysisResult *before = &game->results[ply];
        double loss = move_loss(game, ply);
        MoveMark mark = move_mark(game, ply);
        char *choice = alternatives(game, ply);
        text_table_add(&table, "%zu", ply + 1);
        text_table_add(&table, "%s", game->sides.at[before->side]);
        text_table_add(&table, "%s%s", game->moves.at[ply], MARK_RULES[mark].sign);
        text_table_add(&table, "%s", chance_phrase(game, before, before->side).text);
        text_table_add(&table, "%s", chance_phrase(game, before + 1, before->side).text);
        text_table_add_number(&table, loss > 0 ? loss : NAN, 1);
        text_table_add(&table, "%s", mark ? MARK_RULES[mark].name : "");
        text_table_add(&table, "%s", choice);
        free(choice);
    }
    text_table_write_text(out, &table);
    text_table_free(&table);
}

static void write_summary(FILE *out, const AnalysisJob *game, int side) {
    int moves = 0, marks[MOVE_BLUNDER + 1] = {0};
    for (size_t ply = 0; ply < game->moves.count; ply++) {
        if (game->results[ply].side == side) {
            moves++;
            marks[move_mark(game, ply)]++;
        }
    }
    const char *name = json_string_value(json_object_get(game->record, side ? "p2" : "p1"));
    if (moves > 0)
        print_line(out, "%s%s%s: moves %d, inaccuracies %d, mistakes %d, blunders %d",
                   game->sides.at[side], name ? ", " : "", name ? name : "", moves,
                   marks[MOVE_INACCURACY], marks[MOVE_MISTAKE], marks[MOVE_BLUNDER]);
}

void job_write_text(FILE *out, const AnalysisJob *job) {
    if (!job->record) {
        write_position(out, job);
        return;
    }
    print_line(out, "Game at %s, from %s", job->place, job->start);
    write_moves(out, job);
    write_summary(out, job, 0);
    write_summary(out, job, 1);
    fputc('\n', out);
}

static char *comment_on(const AnalysisJob *game, size_t ply, MoveMark mark) {
    const AnalysisResult *before = &game->results[ply];
    char *choice = alternatives(game, ply);
    char *comment = text_format(
        "%s: %s before, %s after.%s%s%s%s", game->sides.at[before->side],
        chance_phrase(game, before, before->side).text,
        chance_phrase(game, before + 1, before->side).text,
        mark
            ? short_text(" A%s %s.", mark == MOVE_INACCURACY ? "n" : "", MARK_RULES[mark].name).text
            : "",
        *choice ? " Engine's choice: " : "", choice, *choice ? "." : "");
    free(choice);
    return comment;
}

bool job_write_annotated(FILE *out, const AnalysisJob *game, const GameFormat *format,
                         Error *error) {
    MoveNote *notes = allocate(game->count, sizeof *notes);
    Words comments = {0};
    for (size_t ply = 0; ply < game->moves.count; ply++) {
        MoveMark mark = move_mark(game, ply);
        Info best = result_best_line(&game->results[ply]);
        notes[ply] = (MoveNote){words_adopt(&comments, comment_on(game, ply, mark)), mark,
                                mark ? variation_of(&best) : (Words){0}};
    }
    bool ok = format->write(out, game->record, notes, error);
    words_clear(&comments);
    free(notes);
    return ok;
}
