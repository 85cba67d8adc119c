#include "cgt/canonical_form.h"

#include <string.h>

enum { FIRST_CAPACITY = 1 << 10, MOST_MEMO_SLOTS = 1 << 20 };

// A remembered sum or comparison. A newer one may take its place.
typedef struct {
    Form a, b, answer;
} Memo;

struct Workshop {
    Forms forms;
    uint32_t capacity, option_capacity;
    uint32_t *index; // a hash table of records by their options, with twice `capacity` slots
    Memo *sums, *comparisons;
    uint32_t memo_slots;
};

static Memo *memo_for(const Workshop *workshop, Memo *memos, Form a, Form b) {
    return &memos[hash_pair(a, b, 0) & (workshop->memo_slots - 1)];
}

static uint32_t *index_slot(const Workshop *workshop, const Form *options, const uint8_t count[2]) {
    const Forms *forms = &workshop->forms;
    size_t total = (size_t)count[LEFT] + count[RIGHT];
    uint64_t hash = count[LEFT];
    for (size_t i = 0; i < total; i++)
        hash = hash_pair(hash, options[i], 0);
    for (;; hash++) {
        uint32_t *slot = &workshop->index[hash & (2 * workshop->capacity - 1)];
        const Record *record = &forms->records[*slot >> 2];
        if (!*slot ||
            (memcmp(record->count, count, 2) == 0 &&
             memcmp(forms->options + record->options, options, total * sizeof(Form)) == 0))
            return slot;
    }
}

static void grow(Workshop *workshop) {
    Forms *forms = &workshop->forms;
    uint32_t *old = workshop->index, old_slots = old ? 2 * workshop->capacity : 0;
    workshop->capacity = old ? 2 * workshop->capacity : FIRST_CAPACITY;
    forms->records = must_exist(realloc(forms->records, workshop->capacity * sizeof(Record)));
    workshop->index = allocate(2 * (size_t)workshop->capacity, sizeof *old);
    for (uint32_t i = 0; i < old_slots; i++)
        if (old[i]) {
            const Record *record = &forms->records[old[i] >> 2];
            *index_slot(workshop, forms->options + record->options, record->count) = old[i];
        }
    free(old);
    if (workshop->memo_slots == MOST_MEMO_SLOTS)
        return;
    free(workshop->sums);
    workshop->memo_slots = 4 * workshop->capacity;
    workshop->sums = allocate(2 * (size_t)workshop->memo_slots, sizeof(Memo));
    workshop->comparisons = workshop->sums + workshop->memo_slots;
}

// There is always room for one more record, in which a draft is tried out.
static void make_room(Workshop *workshop) {
    Forms *forms = &workshop->forms;
    if (forms->record_count + 1 >= workshop->capacity)
        grow(workshop);
    if (forms->option_count + 2 * MOST_OPTIONS > workshop->option_capacity) {
        workshop->option_capacity = 2 * workshop->option_capacity + 4 * MOST_OPTIONS;
        forms->options =
            must_exist(realloc(forms->options, workshop->option_capacity * sizeof(Form)));
    }
}

Workshop *workshop_new(void) {
    Workshop *workshop = allocate(1, sizeof *workshop);
    make_room(workshop);
    workshop->forms.records[workshop->forms.record_count++] = (Record){.at_least = 1, .at_most = 1};
    return workshop;
}

void workshop_free(Workshop *workshop) {
    free(workshop->forms.records);
    free(workshop->forms.options);
    free(workshop->index);
    free(workshop->sums);
    free(workshop);
}

const Forms *workshop_forms(const Workshop *workshop) {
    return &workshop->forms;
}

static bool form_at_most(Workshop *workshop, Form a, Form b);

// a is at most b unless Left, moving first, wins a - b.
static bool compare_options(Workshop *workshop, Form a, Form b) {
    Options lefts = form_options(&workshop->forms, a, LEFT),
            rights = form_options(&workshop->forms, b, RIGHT);
    for (int i = 0; i < lefts.count; i++)
        if (form_at_most(workshop, b, option_at(lefts, i)))
            return false;
    for (int i = 0; i < rights.count; i++)
        if (form_at_most(workshop, option_at(rights, i), a))
            return false;
    return true;
}

// Atomic weights and nimbers settle most comparisons.
static bool form_at_most(Workshop *workshop, Form a, Form b) {
    Record lower = form_record(&workshop->forms, a), upper = form_record(&workshop->forms, b);
    if (a == b || upper.least - lower.most >= 2 || lower.at_most & upper.at_least)
        return true;
    if (lower.least > upper.least || lower.most > upper.most || lower.at_least & ~upper.at_least ||
        upper.at_most & ~lower.at_most)
        return false;
    if (max((int)(a >> 2), (int)(b >> 2)) == (int)workshop->forms.record_count)
        return compare_options(workshop, a, b); // a draft has no lasting name to be remembered by
    Memo *memo = memo_for(workshop, workshop->comparisons, a, b);
    if (memo->a != a || memo->b != b)
        *memo = (Memo){a, b, compare_options(workshop, a, b)};
    return memo->answer;
}

// Whether `side` likes a at least as well as b.
static bool is_as_good(Workshop *workshop, int side, Form a, Form b) {
    return side == LEFT ? form_at_most(workshop, b, a) : form_at_most(workshop, a, b);
}

void draft_offer(Workshop *workshop, Draft *draft, int side, Form option) {
    Form *options = draft->at[side];
    int kept = 0;
    for (int i = 0; i < draft->count[side]; i++)
        if (is_as_good(workshop, side, options[i], option))
            return;
    for (int i = 0; i < draft->count[side]; i++)
        if (!is_as_good(workshop, side, option, options[i]))
            options[kept++] = options[i];
    if (kept == MOST_OPTIONS)
        abort(); // no group that fits a table comes near
    options[kept] = option;
    draft->count[side] = kept + 1;
}

// The atomic weight is {weight of a Left option - 2 | that of a Right option + 2}. Where several
// integers fit between those, the remote star chooses.
static void weigh(Record *record, int best_left, int best_right) {
    int low = best_left - 1, high = best_right + 1;
    int chosen = record->at_least >> FAR_STAR ? high : record->at_most >> FAR_STAR ? low : 0;
    record->least = (int8_t)(low > high ? high : chosen);
    record->most = (int8_t)(low > high ? low : chosen);
}

static Record describe(const Forms *forms, const Draft *draft) {
    Record record = {.options = forms->option_count,
                     .count = {(uint8_t)draft->count[LEFT], (uint8_t)draft->count[RIGHT]},
                     .star = NOT_UPS};
    unsigned left_reaches = 0, right_reaches = 0;
    int best_left = INT8_MIN, best_right = INT8_MAX;
    for (int side = LEFT; side <= RIGHT; side++)
        for (int i = 0; i < draft->count[side]; i++) {
            Record option = form_record(forms, draft->at[side][i]);
            record.birthday = (uint8_t)max(record.birthday, option.birthday + 1);
            if (side == LEFT)
                left_reaches |= option.at_least, best_left = max(best_left, option.least);
            else
                right_reaches |= option.at_most, best_right = min(best_right, option.most);
        }
    // Added to *n, it is lost for a side that can win neither in it nor by moving to a lower
    // nimber.
    for (unsigned bit = 1; bit <= 1U << FAR_STAR; bit *= 2) {
        unsigned below = record.at_least & (bit - 1) ? 0 : bit,
                 above = record.at_most & (bit - 1) ? 0 : bit;
        record.at_least |= (uint16_t)(above & ~right_reaches);
        record.at_most |= (uint16_t)(below & ~left_reaches);
    }
    weigh(&record, best_left, best_right);
    return record;
}

// Writes the draft, or its negative, with sorted options into the spare record's place.
static void spell(const Draft *draft, bool negated, Form *options, uint8_t count[2]) {
    for (int side = LEFT; side <= RIGHT; options += count[side++]) {
        count[side] = (uint8_t)draft->count[side ^ negated];
        for (int i = 0; i < count[side]; i++) {
            Form option = negated ? form_negative(draft->at[!side][i]) : draft->at[side][i];
            int place = i;
            for (; place > 0 && options[place - 1] > option; place--)
                options[place] = options[place - 1];
            options[place] = option;
        }
    }
}

// Of a form and its negative, the one whose options sort first has the record.
typedef struct {
    Form options[2][2 * MOST_OPTIONS];
    uint8_t count[2][2];
    int order;
    uint32_t *slot;
} Spelling;

static Form look_up(Workshop *workshop, const Draft *draft, Spelling *spelling) {
    spell(draft, false, spelling->options[0], spelling->count[0]);
    spell(draft, true, spelling->options[1], spelling->count[1]);
    spelling->order = draft->count[LEFT] - draft->count[RIGHT];
    for (int i = 0; !spelling->order && i < draft->count[LEFT] + draft->count[RIGHT]; i++)
        spelling->order = (spelling->options[0][i] > spelling->options[1][i]) -
                          (spelling->options[0][i] < spelling->options[1][i]);
    bool negated = spelling->order > 0;
    spelling->slot = index_slot(workshop, spelling->options[negated], spelling->count[negated]);
    return *spelling->slot ? *spelling->slot | negated : 0;
}

// An option is reversible if the other side has an answer to it that is as good for them as the
// whole game. It is then replaced by the options that follow that answer.
static bool bypass_one(Workshop *workshop, Draft *draft, Form whole) {
    for (int side = LEFT; side <= RIGHT; side++)
        for (int i = 0; i < draft->count[side]; i++) {
            Options answers = form_options(&workshop->forms, draft->at[side][i], !side);
            for (int j = 0; j < answers.count; j++) {
                if (!is_as_good(workshop, !side, option_at(answers, j), whole))
                    continue;
                draft->at[side][i] = draft->at[side][--draft->count[side]];
                Options next = form_options(&workshop->forms, option_at(answers, j), side);
                for (int k = 0; k < next.count; k++)
                    draft_offer(workshop, draft, side, option_at(next, k));
                return true;
            }
        }
    return false;
}

// Recognises nimbers, {0,*|0}, and {0|ups + *n} or its negative, which is one up more.
static uint8_t star_of(const Forms *forms, const Record *record) {
    const Form *options = forms->options + record->options;
    if (record->at_least & record->at_most)
        return (uint8_t)lowest_bit(record->at_least & record->at_most);
    int sign = record->least > 0 ? 1 : -1, side = sign > 0 ? LEFT : RIGHT;
    const Form *own = options + (side == RIGHT ? record->count[LEFT] : 0);
    Record other = form_record(forms, options[side == LEFT ? record->count[LEFT] : 0]);
    if (record->count[!side] != 1 || own[0] != FORM_ZERO || other.star == NOT_UPS ||
        record->least != other.least + sign || record->most != record->least ||
        sign * other.least < 0)
        return NOT_UPS;
    bool is_up_star = record->count[side] == 2 && record->birthday == 2;
    return record->count[side] == 1 || is_up_star ? other.star ^ 1 : NOT_UPS;
}

static Form enter(Workshop *workshop, const Draft *draft, const Spelling *spelling) {
    Forms *forms = &workshop->forms;
    bool negated = spelling->order > 0;
    Form form = forms->record_count << 2 | (spelling->order == 0 ? FORM_SYMMETRIC : 0);
    forms->records[forms->record_count] = describe(forms, draft);
    Record record = form_record(forms, form | negated);
    size_t total = (size_t)draft->count[LEFT] + (size_t)draft->count[RIGHT];
    memcpy(record.count, spelling->count[negated], sizeof record.count);
    memcpy(forms->options + forms->option_count, spelling->options[negated], total * sizeof(Form));
    record.star = star_of(forms, &record);
    forms->records[forms->record_count++] = record;
    forms->option_count += (uint32_t)total;
    *spelling->slot = form;
    make_room(workshop);
    return form | negated;
}

Form draft_finish(Workshop *workshop, Draft *draft) {
    Forms *forms = &workshop->forms;
    Spelling spelling;
    Form known = draft->count[LEFT] ? look_up(workshop, draft, &spelling) : FORM_ZERO;
    if (known)
        return known;
    Record *trial = &forms->records[forms->record_count];
    *trial = describe(forms, draft);
    if (trial->at_least & trial->at_most & 1)
        return FORM_ZERO;
    spell(draft, false, forms->options + forms->option_count, trial->count);
    while (bypass_one(workshop, draft, forms->record_count << 2))
        continue;
    known = look_up(workshop, draft, &spelling);
    return known ? known : enter(workshop, draft, &spelling);
}

Form form_sum(Workshop *workshop, Form a, Form b) {
    if (a == FORM_ZERO || b == FORM_ZERO || a == form_negative(b))
        return a == FORM_ZERO ? b : b == FORM_ZERO ? a : FORM_ZERO;
    if (a > b)
        return form_sum(workshop, b, a);
    const Memo *memo = memo_for(workshop, workshop->sums, a, b);
    if (memo->a == a && memo->b == b)
        return memo->answer;
    Draft draft;
    for (int side = LEFT; side <= RIGHT; side++) {
        draft.count[side] = 0;
        // A new form may move the options in memory, so they are found afresh each time.
        for (int i = 0; i < form_options(&workshop->forms, a, side).count; i++)
            draft_offer(
                workshop, &draft, side,
                form_sum(workshop, option_at(form_options(&workshop->forms, a, side), i), b));
        for (int i = 0; i < form_options(&workshop->forms, b, side).count; i++)
            draft_offer(
                workshop, &draft, side,
                form_sum(workshop, a, option_at(form_options(&workshop->forms, b, side), i)));
    }
    Form sum = draft_finish(workshop, &draft);
    *memo_for(workshop, workshop->sums, a, b) = (Memo){a, b, sum};
    return sum;
}
