// JSON lines and CSV. The CSV is made from the JSON, so the two always agree.
#include <math.h>
#include <stdlib.h>

#include "adapters/commands/analyse/write.h"
#include "adapters/core/io/text/escape.h"
#include "adapters/core/io/text/text_builder.h"

static const char *const COLUMNS[] = {"fen",    "move",  "score",  "pv",      "nodes", "solved",
                                      "chance", "depth", "result", "correct", "game",  "ply",
                                      "played", "loss",  "mark",   "multipv"};

static json_t *points_or_null(double points) {
    return isnan(points) ? json_null() : json_real(round(10 * points) / 10);
}

static json_t *line_json(const Info *line, double chance) {
    return json_pack("{so so so so so}", "move",
                     line->pv.count > 0 ? json_text(line->pv.at[0]) : json_null(), "score",
                     json_score(line), "chance", points_or_null(chance), "pv", json_words(line->pv),
                     "depth", json_count(line->depth));
}

static json_t *lines_json(const AnalysisJob *job, const AnalysisResult *result) {
    json_t *lines = json_array();
    for (size_t rank = 0; rank < result->line_count; rank++) {
        const Info *line = &result->lines[rank];
        double chance = rank == 0 ? chance_for_side(job, result, result->side)
                                  : chance_of_score(line, job->scale);
        json_array_append_new(lines, line_json(line, chance));
    }
    return lines;
}

static json_t *result_json(const AnalysisJob *job, const AnalysisResult *result) {
    Info best = result_best_line(result);
    json_t *json = json_pack("{so}", "fen", json_text(result->fen));
    json_object_update_new(json, line_json(&best, chance_for_side(job, result, result->side)));
    json_object_set_new(json, "nodes", json_count(result->nodes));
    if (result->solved)
        json_object_set_new(json, "solved", json_text(result->solved));
    if (result->outcome != RESULT_NONE)
        json_object_set_new(json, "result", json_string(RESULT_NAMES[result->outcome]));
    if (job->best.count > 0)
        json_object_set_new(json, "correct", json_boolean(job_is_correct(job)));
    if (result->line_count > 1)
        json_object_set_new(json, "lines", lines_json(job, result));
    return json;
}

static json_t *move_json(const AnalysisJob *game, size_t ply, int64_t number) {
    double loss = move_loss(game, ply);
    return json_pack("{sI sI so so ss?}", "game", (json_int_t)number, "ply", (json_int_t)ply,
                     "played", json_text(game->moves.at[ply]), "loss", points_or_null(loss), "mark",
                     MARK_RULES[move_mark(game, ply)].name);
}

static void write_json_row(FILE *out, json_t *row) {
    char *line = record_format(row);
    fputs(line, out);
    free(line);
}

static void write_csv_moves(FILE *out, const json_t *moves) {
    TextBuilder builder;
    FILE *joined = text_begin(&builder);
    for (size_t i = 0; i < json_array_size(moves); i++)
        fprintf(joined, "%s%s", i ? " " : "", json_string_value(json_array_get(moves, i)));
    char *text = text_end(&builder);
    write_csv_text(out, text);
    free(text);
}

static void write_csv_cells(FILE *out, const json_t *row) {
    for (size_t i = 0; i < COUNT(COLUMNS); i++) {
        const json_t *cell = json_object_get(row, COLUMNS[i]);
        if (json_is_string(cell))
            write_csv_text(out, json_string_value(cell));
        else if (json_is_array(cell))
            write_csv_moves(out, cell);
        else if (cell && !json_is_null(cell))
            json_dumpf(cell, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(4));
        fputc(i + 1 < COUNT(COLUMNS) ? ',' : '\n', out);
    }
}

// Each further line of --multipv gets a row of its own, with the keys that say where it belongs.
static void write_csv_row(FILE *out, json_t *row) {
    static const char *const PLACE_KEYS[] = {"fen", "game", "ply"};
    json_object_set_new(row, "multipv", json_integer(1));
    write_csv_cells(out, row);
    const json_t *lines = json_object_get(row, "lines");
    for (size_t rank = 1; rank < json_array_size(lines); rank++) {
        json_t *line = json_array_get(lines, rank);
        for (size_t i = 0; i < COUNT(PLACE_KEYS); i++)
            json_object_set(line, PLACE_KEYS[i], json_object_get(row, PLACE_KEYS[i]));
        json_object_set_new(line, "multipv", json_integer((json_int_t)rank + 1));
        write_csv_cells(out, line);
    }
}

void job_write_data(FILE *out, const AnalysisJob *job, int64_t number, bool as_csv) {
    for (size_t i = 0; i < (job->record ? job->moves.count : 1); i++) {
        json_t *row = result_json(job, &job->results[i]);
        if (job->record)
            json_object_update_new(row, move_json(job, i, number));
        (as_csv ? write_csv_row : write_json_row)(out, row);
        json_decref(row);
    }
}

void write_csv_heading(FILE *out) {
    for (size_t i = 0; i < COUNT(COLUMNS); i++)
        fprintf(out, "%s%c", COLUMNS[i], i + 1 < COUNT(COLUMNS) ? ',' : '\n');
}
