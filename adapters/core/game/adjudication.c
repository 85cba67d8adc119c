#include "adapters/core/game/adjudication.h"

#include <stdlib.h>

static void extend(int64_t *streak, bool goes_on) {
    *streak = goes_on ? *streak + 1 : 0;
}

// A move without a score ends every streak.
void streaks_add(Streaks *streaks, const Adjudication *rules, int side, const Info *info) {
    bool is_cp = info->score_kind == SCORE_CP, is_mate = info->score_kind == SCORE_MATE;
    int64_t score = info->score;
    extend(&streaks->losing[side], is_cp ? score <= -rules->resign_score : is_mate && score < 0);
    extend(&streaks->winning[side], is_cp ? score >= rules->resign_score : is_mate && score > 0);
    extend(&streaks->level[side], is_cp && llabs(score) <= rules->draw_score);
}

Result adjudicate(const Streaks *streaks, const Adjudication *rules, size_t plies) {
    for (int side = 0; side < 2 && rules->resign_count > 0; side++)
        if (streaks->losing[side] >= rules->resign_count &&
            (!rules->two_sided || streaks->winning[!side] >= rules->resign_count))
            return win_for(!side);
    bool is_drawn = rules->draw_count > 0 && (int64_t)plies >= 2 * rules->draw_after &&
                    min64(streaks->level[0], streaks->level[1]) >= rules->draw_count;
    return is_drawn ? RESULT_DRAW : RESULT_NONE;
}
