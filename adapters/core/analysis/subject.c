#include "adapters/core/analysis/subject.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

void subject_add_position(Subject *subject, const Situation *situation) {
    ARRAY_PUSH(subject->findings, subject->count) =
        (Finding){text_copy(situation->fen), situation->moves.count,       situation->side,
                  situation->result,         words_copy(situation->legal), .nodes = NO_LIMIT};
    if (!subject->start)
        subject->start = text_copy(situation->start);
    for (size_t i = subject->moves.count; i < situation->moves.count; i++)
        words_append(&subject->moves, situation->moves.at[i]);
}

void subject_free(Subject *subject) {
    for (size_t i = 0; i < subject->count; i++) {
        Finding *finding = &subject->findings[i];
        finding_forget_lines(finding);
        words_clear(&finding->legal);
        free(finding->fen);
        free(finding->move);
        free(finding->solved);
    }
    free(subject->findings);
    free(subject->place);
    free(subject->start);
    words_clear(&subject->moves);
    words_clear(&subject->best);
    words_clear(&subject->sides);
    json_decref(subject->record);
    *subject = (Subject){0};
}

static void remove_line(Finding *finding, size_t rank) {
    Info *line = &finding->lines[rank];
    words_clear(&line->pv);
    memmove(line, line + 1, (--finding->line_count - rank) * sizeof *line);
}

// A search may stop in the middle of a depth. Its newest lines then rank above the older ones.
void finding_add_line(Finding *finding, const Info *line, size_t most) {
    for (size_t i = finding->line_count; i-- > 0;)
        if (text_equal(finding->lines[i].pv.at[0], line->pv.at[0]))
            remove_line(finding, i);
    size_t rank = (size_t)min64(max64(line->multipv - 1, 0), (int64_t)finding->line_count);
    finding->lines = reallocate(finding->lines, finding->line_count + 1, sizeof *line);
    Info *place = &finding->lines[rank];
    memmove(place + 1, place, (finding->line_count++ - rank) * sizeof *line);
    *place = *line;
    place->pv = words_copy(line->pv);
    if (finding->line_count > most)
        remove_line(finding, most);
}

void finding_forget_lines(Finding *finding) {
    while (finding->line_count > 0)
        remove_line(finding, finding->line_count - 1);
    free(finding->lines);
    finding->lines = NULL;
}

Words finding_other_moves(Finding *finding) {
    Words others = finding->legal;
    for (size_t i = 0; i < finding->line_count; i++) {
        int index = names_find(NAMES_OF(others.at, others.count), finding->lines[i].pv.at[0]);
        if (index < 0)
            continue;
        char *listed = others.at[index];
        others.at[index] = others.at[--others.count];
        others.at[others.count] = listed;
    }
    return others;
}

Info finding_best_line(const Finding *finding) {
    return finding->line_count > 0 ? finding->lines[0] : info_none();
}
