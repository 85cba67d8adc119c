#include "adapters/commands/grade/cases/case.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

Case case_of(const Situation *situation) {
    return (Case){{.start = situation->start ? text_copy(situation->start) : NULL,
                   .moves = words_copy(situation->moves),
                   .fen = text_copy(situation->fen),
                   .legal = words_copy(situation->legal),
                   .side = situation->side,
                   .result = situation->result}};
}

void case_free(Case *item) {
    free(item->situation.start);
    words_clear(&item->situation.moves);
    free(item->situation.fen);
    words_clear(&item->situation.legal);
    words_clear(&item->right);
    *item = (Case){0};
}

// The fen breaks ties, so that a case has the same number on every system.
static int compare_sizes(const void *a, const void *b) {
    const Case *first = a, *second = b;
    if (first->size != second->size)
        return first->size < second->size ? -1 : 1;
    return strcmp(first->situation.fen, second->situation.fen);
}

void cases_sort_by_size(Cases *cases) {
    if (cases->count > 0)
        qsort(cases->at, cases->count, sizeof *cases->at, compare_sizes);
}

void cases_cut(Cases *cases, size_t count) {
    while (cases->count > count)
        case_free(&cases->at[--cases->count]);
}

void cases_free(Cases *cases) {
    cases_cut(cases, 0);
    free(cases->at);
    *cases = (Cases){0};
}
