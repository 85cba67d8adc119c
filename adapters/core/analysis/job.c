#include "adapters/core/analysis/job.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

void job_add_position(AnalysisJob *job, const Situation *situation) {
    ARRAY_PUSH(job->results, job->count) =
        (AnalysisResult){text_copy(situation->fen), situation->moves.count, situation->side,
                         situation->result, .nodes = NO_LIMIT};
    if (!job->start)
        job->start = text_copy(situation->start);
    for (size_t i = job->moves.count; i < situation->moves.count; i++)
        words_append(&job->moves, situation->moves.at[i]);
}

void job_free(AnalysisJob *job) {
    for (size_t i = 0; i < job->count; i++) {
        AnalysisResult *result = &job->results[i];
        result_forget_lines(result);
        free(result->fen);
        free(result->move);
        free(result->solved);
    }
    free(job->results);
    free(job->place);
    free(job->start);
    words_clear(&job->moves);
    words_clear(&job->best);
    words_clear(&job->sides);
    json_decref(job->record);
    *job = (AnalysisJob){0};
}

static void remove_line(AnalysisResult *result, size_t rank) {
    Info *line = &result->lines[rank];
    words_clear(&line->pv);
    memmove(line, line + 1, (--result->line_count - rank) * sizeof *line);
}

// A search may stop in the middle of a depth. Its newest lines then rank above the older ones.
void result_add_line(AnalysisResult *result, const Info *line, size_t most) {
    for (size_t i = result->line_count; i-- > 0;)
        if (text_equal(result->lines[i].pv.at[0], line->pv.at[0]))
            remove_line(result, i);
    size_t rank = (size_t)min64(max64(line->multipv - 1, 0), (int64_t)result->line_count);
    result->lines = reallocate(result->lines, result->line_count + 1, sizeof *line);
    Info *place = &result->lines[rank];
    memmove(place + 1, place, (result->line_count++ - rank) * sizeof *line);
    *place = *line;
    place->pv = words_copy(line->pv);
    if (result->line_count > most)
        remove_line(result, most);
}

void result_forget_lines(AnalysisResult *result) {
    while (result->line_count > 0)
        remove_line(result, result->line_count - 1);
    free(result->lines);
    result->lines = NULL;
}

Info result_best_line(const AnalysisResult *result) {
    return result->line_count > 0 ? result->lines[0] : info_none();
}
