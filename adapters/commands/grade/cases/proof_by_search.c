// A wrong move has to be proved lost, however late. Merely passing over a win proves nothing, since
// a program may rightly prefer a slower one.
#include <stdlib.h>

#include "adapters/commands/grade/cases/prover.h"

enum { MOST_NODES = 20000, NODES_IN_AN_EFFORT = 500, PATIENCE_MS = 60000, MOST_WINS = 4 };

// With more moves than this, a search gets only a few plies deep.
enum { WIDE = 20, DEEP = 40 };

// In how many plies the best of these moves wins; negative if it loses; 0 if neither is proved.
static int search_mate(Prover *prover, const Case *item, Words moves, int depth, Words *line) {
    SearchRequest request = {item->situation.start, item->situation.moves, limits_none()};
    request.limits.nodes = MOST_NODES;
    request.limits.depth = depth;
    request.limits.searchmoves = moves;
    if (!prover_await(prover, engine_search(prover->engine, &request, PATIENCE_MS)))
        return 0;
    const SearchReport *report = &prover->engine->driver->report;
    Words pv = words_split(report->pv);
    bool is_mate = report->info.score_kind == SCORE_MATE && pv.count > 0;
    words_clear(line);
    *line = words_copy(pv);
    free(pv.at);
    prover->effort += max64(report->info.nodes, 0) / NODES_IN_AN_EFFORT;
    return is_mate ? (int)report->info.score : 0;
}

// A line that is longer than the depth adds none, since a program need not see it.
static unsigned themes_in(Prover *prover, const Case *item, Words line) {
    unsigned themes = 0;
    if (!prover->hooks->themes_of || line.count > (size_t)prover->depth + 1 ||
        !prover_await(prover, referee_set(prover->referee, item->situation.fen, (Words){0})))
        return 0;
    for (size_t i = 0; i < line.count; i++) {
        Case before = case_of(referee_situation(prover->referee));
        if (prover_await(prover, referee_play(prover->referee, line.at[i])))
            themes |= prover_themes(prover, before.situation.fen, line.at[i]);
        case_free(&before);
    }
    return themes;
}

static Words moves_but(Words moves, Words left_out) {
    Words rest = {0};
    for (size_t i = 0; i < moves.count; i++)
        if (words_index(left_out, moves.at[i]) < 0)
            words_append(&rest, moves.at[i]);
    return rest;
}

// Takes out the winning moves one by one, the quickest first. Returns in how many plies the rest
// all lose, or 0. `line` starts as that of the first win, and ends as that of the longest loss.
static int prove_rest_lost(Prover *prover, Case *item, int depth, Words *line) {
    Words legal = item->situation.legal;
    int mate = 1;
    while (mate > 0 && item->right.count < MOST_WINS && 2 * item->right.count + 2 <= legal.count) {
        words_append(&item->right, line->at[0]);
        Words rest = moves_but(legal, item->right);
        mate = search_mate(prover, item, rest, depth, line);
        words_clear(&rest);
    }
    return max(-mate, 0);
}

// In how many plies one move, taken as typical, loses; or 0. If it does, there is a threat.
static int threat_in(Prover *prover, const Case *item, Words *line) {
    Words legal = item->situation.legal, typical = {legal.at + legal.count / 2, 1};
    return max(-search_mate(prover, item, typical, prover->depth, line), 0);
}

// In a wide position few moves can be proved lost. So it must have a threat, and if the win lies
// beyond the depth, parrying that is enough.
static bool survey(Prover *prover, Case *item) {
    Words legal = item->situation.legal, line = {0}, right_line = {0}, threat_line = {0};
    bool is_wide = legal.count > WIDE;
    int depth = prover->depth, threat = is_wide ? threat_in(prover, item, &threat_line) : 0;
    int win = is_wide && !threat
                  ? 0
                  : search_mate(prover, item, legal, is_wide ? depth + 1 : DEEP, &right_line);
    line = words_copy(right_line);
    int loss = win > 0 ? prove_rest_lost(prover, item, is_wide ? depth + 2 : DEEP, &line) : 0;
    bool only_parries = win > depth && threat > 0 && (loss == 0 || loss > depth);
    item->is_won = true;
    item->plies = only_parries ? threat : min(win, loss);
    bool is_decided = item->plies > 0 && item->plies <= depth;
    if (is_decided)
        item->themes = themes_in(prover, item, right_line) |
                       themes_in(prover, item, only_parries ? threat_line : line);
    words_clear(&line);
    words_clear(&right_line);
    words_clear(&threat_line);
    return is_decided;
}

static bool refute(Prover *prover, const Case *item, const char *move, Refutation *refutation) {
    Refutation found = {0};
    int loss = -search_mate(prover, item, (Words){(char **)&move, 1}, DEEP, &found.line);
    int win = search_mate(prover, item, item->right, DEEP, &found.right_line);
    found.plies = min(win, loss);
    if (found.plies <= 0 || found.plies > prover->depth) {
        words_clear(&found.line);
        words_clear(&found.right_line);
        return false;
    }
    found.themes = themes_in(prover, item, found.line) | themes_in(prover, item, found.right_line);
    *refutation = found;
    return true;
}

const ProofMethod PROOF_BY_SEARCH = {survey, refute};
