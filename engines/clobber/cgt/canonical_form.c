#include "cgt/canonical_form.h"

#include <string.h>

enum { FIRST_CAPACITY = 1 << 10, MOST_MEMO_SLOTS = 1 << 20 };

// A memoised sum or comparison. A newer one may take its place.
typedef struct {
    CanonicalForm a, b, answer;
} Memo;

struct FormStore {
    Forms forms;
    uint32_t capacity, option_capacity;
    uint32_t *index; // a hash table of infos by their options, with twice `capacity` slots
    Memo *sums, *comparisons;
    uint32_t memo_slots;
};

static Memo *memo_for(const FormStore *store, Memo *memos, CanonicalForm a, CanonicalForm b) {
    return &memos[hash_pair(a, b, 0) & (store->memo_slots - 1)];
}

static uint32_t *index_slot(const FormStore *store, const CanonicalForm *options,
                            const uint8_t count[2]) {
    const Forms *forms = &store->forms;
    size_t total = (size_t)count[LEFT] + count[RIGHT];
    uint64_t hash = count[LEFT];
    for (size_t i = 0; i < total; i++)
        hash = hash_pair(hash, options[i], 0);
    for (;; hash++) {
        uint32_t *slot = &store->index[hash & (2 * store->capacity - 1)];
        const FormInfo *info = &forms->infos[*slot >> 2];
        if (!*slot ||
            (memcmp(info->count, count, 2) == 0 &&
             memcmp(forms->options + info->options, options, total * sizeof(CanonicalForm)) == 0))
            return slot;
    }
}

static void grow(FormStore *store) {
    Forms *forms = &store->forms;
    uint32_t *old = store->index, old_slots = old ? 2 * store->capacity : 0;
    store->capacity = old ? 2 * store->capacity : FIRST_CAPACITY;
    forms->infos = reallocate(forms->infos, store->capacity, sizeof(FormInfo));
    store->index = allocate(2 * (size_t)store->capacity, sizeof *old);
    for (uint32_t i = 0; i < old_slots; i++)
        if (old[i]) {
            const FormInfo *info = &forms->infos[old[i] >> 2];
            *index_slot(store, forms->options + info->options, info->count) = old[i];
        }
    free(old);
    if (store->memo_slots == MOST_MEMO_SLOTS)
        return;
    free(store->sums);
    store->memo_slots = 4 * store->capacity;
    store->sums = allocate(2 * (size_t)store->memo_slots, sizeof(Memo));
    store->comparisons = store->sums + store->memo_slots;
}

// There is always room for one more FormInfo, in which a raw game is tried out.
static void make_room(FormStore *store) {
    Forms *forms = &store->forms;
    if (forms->info_count + 1 >= store->capacity)
        grow(store);
    if (forms->option_count + 2 * MOST_OPTIONS > store->option_capacity) {
        store->option_capacity = 2 * store->option_capacity + 4 * MOST_OPTIONS;
        forms->options = reallocate(forms->options, store->option_capacity, sizeof(CanonicalForm));
    }
}

FormStore *form_store_new(void) {
    FormStore *store = allocate(1, sizeof *store);
    make_room(store);
    store->forms.infos[store->forms.info_count++] = (FormInfo){.at_least = 1, .at_most = 1};
    return store;
}

void form_store_free(FormStore *store) {
    free(store->forms.infos);
    free(store->forms.options);
    free(store->index);
    free(store->sums);
    free(store);
}

const Forms *form_store_forms(const FormStore *store) {
    return &store->forms;
}

static bool form_at_most(FormStore *store, CanonicalForm a, CanonicalForm b);

// a is at most b unless Left, moving first, wins a - b.
static bool compare_options(FormStore *store, CanonicalForm a, CanonicalForm b) {
    FormOptions lefts = form_options(&store->forms, a, LEFT),
                rights = form_options(&store->forms, b, RIGHT);
    for (int i = 0; i < lefts.count; i++)
        if (form_at_most(store, b, option_at(lefts, i)))
            return false;
    for (int i = 0; i < rights.count; i++)
        if (form_at_most(store, option_at(rights, i), a))
            return false;
    return true;
}

// Atomic weights and nimbers settle most comparisons.
static bool form_at_most(FormStore *store, CanonicalForm a, CanonicalForm b) {
    FormInfo lower = form_info(&store->forms, a), upper = form_info(&store->forms, b);
    if (a == b || upper.least - lower.most >= 2 || lower.at_most & upper.at_least)
        return true;
    if (lower.least > upper.least || lower.most > upper.most || lower.at_least & ~upper.at_least ||
        upper.at_most & ~lower.at_most)
        return false;
    if (max((int)(a >> 2), (int)(b >> 2)) == (int)store->forms.info_count)
        return compare_options(store, a, b); // a raw game has no lasting number to memoise
    Memo *memo = memo_for(store, store->comparisons, a, b);
    if (memo->a != a || memo->b != b)
        *memo = (Memo){a, b, compare_options(store, a, b)};
    return memo->answer;
}

// Whether `side` likes a at least as well as b.
static bool is_as_good(FormStore *store, int side, CanonicalForm a, CanonicalForm b) {
    return side == LEFT ? form_at_most(store, b, a) : form_at_most(store, a, b);
}

void raw_game_add_option(FormStore *store, RawGame *game, int side, CanonicalForm option) {
    CanonicalForm *options = game->at[side];
    int kept = 0;
    for (int i = 0; i < game->count[side]; i++)
        if (is_as_good(store, side, options[i], option))
            return;
    for (int i = 0; i < game->count[side]; i++)
        if (!is_as_good(store, side, option, options[i]))
            options[kept++] = options[i];
    if (kept == MOST_OPTIONS)
        abort(); // no group that fits a table comes near
    options[kept] = option;
    game->count[side] = kept + 1;
}

// The atomic weight is {weight of a Left option - 2 | that of a Right option + 2}. Where several
// integers fit between those, the remote star chooses.
static void set_atomic_weight(FormInfo *info, int best_left, int best_right) {
    int low = best_left - 1, high = best_right + 1;
    int chosen = info->at_least >> FAR_STAR ? high : info->at_most >> FAR_STAR ? low : 0;
    info->least = (int8_t)(low > high ? high : chosen);
    info->most = (int8_t)(low > high ? low : chosen);
}

static FormInfo describe(const Forms *forms, const RawGame *game) {
    FormInfo info = {.options = forms->option_count,
                     .count = {(uint8_t)game->count[LEFT], (uint8_t)game->count[RIGHT]},
                     .star = NOT_UPS};
    unsigned left_reaches = 0, right_reaches = 0;
    int best_left = INT8_MIN, best_right = INT8_MAX;
    for (int side = LEFT; side <= RIGHT; side++)
        for (int i = 0; i < game->count[side]; i++) {
            FormInfo option = form_info(forms, game->at[side][i]);
            info.birthday = (uint8_t)max(info.birthday, option.birthday + 1);
            if (side == LEFT)
                left_reaches |= option.at_least, best_left = max(best_left, option.least);
            else
                right_reaches |= option.at_most, best_right = min(best_right, option.most);
        }
    // Added to *n, it is lost for a side that can win neither in it nor by moving to a lower
    // nimber.
    for (unsigned bit = 1; bit <= 1U << FAR_STAR; bit *= 2) {
        unsigned below = info.at_least & (bit - 1) ? 0 : bit,
                 above = info.at_most & (bit - 1) ? 0 : bit;
        info.at_least |= (uint16_t)(above & ~right_reaches);
        info.at_most |= (uint16_t)(below & ~left_reaches);
    }
    set_atomic_weight(&info, best_left, best_right);
    return info;
}

// Writes the game, or its negative, with sorted options into `options`.
static void sort_options(const RawGame *game, bool negated, CanonicalForm *options,
                         uint8_t count[2]) {
    for (int side = LEFT; side <= RIGHT; options += count[side++]) {
        count[side] = (uint8_t)game->count[side ^ negated];
        for (int i = 0; i < count[side]; i++) {
            CanonicalForm option = negated ? form_negative(game->at[!side][i]) : game->at[side][i];
            int place = i;
            for (; place > 0 && options[place - 1] > option; place--)
                options[place] = options[place - 1];
            options[place] = option;
        }
    }
}

// Of a form and its negative, the one whose options sort first has the FormInfo.
typedef struct {
    CanonicalForm options[2][2 * MOST_OPTIONS];
    uint8_t count[2][2];
    int order;
    uint32_t *slot;
} SortedOptions;

static CanonicalForm look_up(FormStore *store, const RawGame *game, SortedOptions *sorted) {
    sort_options(game, false, sorted->options[0], sorted->count[0]);
    sort_options(game, true, sorted->options[1], sorted->count[1]);
    sorted->order = game->count[LEFT] - game->count[RIGHT];
    for (int i = 0; !sorted->order && i < game->count[LEFT] + game->count[RIGHT]; i++)
        sorted->order = (sorted->options[0][i] > sorted->options[1][i]) -
                        (sorted->options[0][i] < sorted->options[1][i]);
    bool negated = sorted->order > 0;
    sorted->slot = index_slot(store, sorted->options[negated], sorted->count[negated]);
    return *sorted->slot ? *sorted->slot | negated : 0;
}

// An option is reversible if the other side has an answer to it that is as good for them as the
// whole game. It is then replaced by the options that follow that answer.
static bool bypass_reversible(FormStore *store, RawGame *game, CanonicalForm whole) {
    for (int side = LEFT; side <= RIGHT; side++)
        for (int i = 0; i < game->count[side]; i++) {
            FormOptions answers = form_options(&store->forms, game->at[side][i], !side);
            for (int j = 0; j < answers.count; j++) {
                if (!is_as_good(store, !side, option_at(answers, j), whole))
                    continue;
                game->at[side][i] = game->at[side][--game->count[side]];
                FormOptions next = form_options(&store->forms, option_at(answers, j), side);
                for (int k = 0; k < next.count; k++)
                    raw_game_add_option(store, game, side, option_at(next, k));
                return true;
            }
        }
    return false;
}

// Recognises nimbers, {0,*|0}, and {0|ups + *n} or its negative, which is one up more.
static uint8_t star_of(const Forms *forms, const FormInfo *info) {
    const CanonicalForm *options = forms->options + info->options;
    if (info->at_least & info->at_most)
        return (uint8_t)lowest_bit(info->at_least & info->at_most);
    int sign = info->least > 0 ? 1 : -1, side = sign > 0 ? LEFT : RIGHT;
    const CanonicalForm *own = options + (side == RIGHT ? info->count[LEFT] : 0);
    FormInfo other = form_info(forms, options[side == LEFT ? info->count[LEFT] : 0]);
    if (info->count[!side] != 1 || own[0] != FORM_ZERO || other.star == NOT_UPS ||
        info->least != other.least + sign || info->most != info->least || sign * other.least < 0)
        return NOT_UPS;
    bool is_up_star = info->count[side] == 2 && info->birthday == 2;
    return info->count[side] == 1 || is_up_star ? other.star ^ 1 : NOT_UPS;
}

static CanonicalForm enter(FormStore *store, const RawGame *game, const SortedOptions *sorted) {
    Forms *forms = &store->forms;
    bool negated = sorted->order > 0;
    CanonicalForm form = forms->info_count << 2 | (sorted->order == 0 ? FORM_SYMMETRIC : 0);
    forms->infos[forms->info_count] = describe(forms, game);
    FormInfo info = form_info(forms, form | negated);
    size_t total = (size_t)game->count[LEFT] + (size_t)game->count[RIGHT];
    memcpy(info.count, sorted->count[negated], sizeof info.count);
    memcpy(forms->options + forms->option_count, sorted->options[negated],
           total * sizeof(CanonicalForm));
    info.star = star_of(forms, &info);
    forms->infos[forms->info_count++] = info;
    forms->option_count += (uint32_t)total;
    *sorted->slot = form;
    make_room(store);
    return form | negated;
}

CanonicalForm canonical_form_of(FormStore *store, RawGame *game) {
    Forms *forms = &store->forms;
    SortedOptions sorted;
    CanonicalForm known = game->count[LEFT] ? look_up(store, game, &sorted) : FORM_ZERO;
    if (known)
        return known;
    FormInfo *trial = &forms->infos[forms->info_count];
    *trial = describe(forms, game);
    if (trial->at_least & trial->at_most & 1)
        return FORM_ZERO;
    sort_options(game, false, forms->options + forms->option_count, trial->count);
    while (bypass_reversible(store, game, forms->info_count << 2))
        continue;
    known = look_up(store, game, &sorted);
    return known ? known : enter(store, game, &sorted);
}

CanonicalForm form_sum(FormStore *store, CanonicalForm a, CanonicalForm b) {
    if (a == FORM_ZERO || b == FORM_ZERO || a == form_negative(b))
        return a == FORM_ZERO ? b : b == FORM_ZERO ? a : FORM_ZERO;
    if (a > b)
        return form_sum(store, b, a);
    const Memo *memo = memo_for(store, store->sums, a, b);
    if (memo->a == a && memo->b == b)
        return memo->answer;
    RawGame game;
    for (int side = LEFT; side <= RIGHT; side++) {
        game.count[side] = 0;
        // A new form may move the options in memory, so they are found afresh each time.
        for (int i = 0; i < form_options(&store->forms, a, side).count; i++)
            raw_game_add_option(
                store, &game, side,
                form_sum(store, option_at(form_options(&store->forms, a, side), i), b));
        for (int i = 0; i < form_options(&store->forms, b, side).count; i++)
            raw_game_add_option(
                store, &game, side,
                form_sum(store, a, option_at(form_options(&store->forms, b, side), i)));
    }
    CanonicalForm sum = canonical_form_of(store, &game);
    *memo_for(store, store->sums, a, b) = (Memo){a, b, sum};
    return sum;
}
