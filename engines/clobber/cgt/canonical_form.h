// The values of combinatorial games, as canonical forms: two games are equal exactly if they have
// the same form. "Left" is whoever the caller has in mind, usually the mover. In Clobber both sides
// can move or neither can, so every value is all-small. See Siegel, Combinatorial Game Theory, II.
#pragma once

#include "engines/core/types.h"

// A form and its negative share one record. Bit 0 says which is meant, and bit 1 that they are the
// same; the rest is the record's index.
typedef uint32_t Form;
enum { FORM_NEGATED = 1, FORM_SYMMETRIC = 2, FORM_ZERO = FORM_SYMMETRIC };
enum { LEFT = 0, RIGHT = 1, MOST_OPTIONS = 64 };

// The nimber that is larger than any in a table, and so stands for the remote star.
enum { FAR_STAR = 15, NOT_UPS = 0xFF };

typedef struct {
    uint32_t options;   // where Left's start; Right's follow
    uint8_t count[2];   // of each side's options
    int8_t least, most; // the integers that bound its atomic weight
    uint16_t at_least;  // bit n: it is at least *n. Bit 0 of these two gives the outcome class
    uint16_t at_most;   // bit n: it is at most *n
    uint8_t star;       // if it is `least` ups plus *n, this is n; else NOT_UPS
    uint8_t birthday;   // the most moves that it can last
    uint8_t unused[2];
} Record;

typedef struct {
    Record *records;
    Form *options;
    uint32_t record_count, option_count;
} Forms;

static inline Form form_negative(Form form) {
    return form ^ (~form >> 1 & FORM_NEGATED);
}

// Its `options` and `count` are still those of the record: use form_options.
static inline Record form_record(const Forms *forms, Form form) {
    Record record = forms->records[form >> 2], negative = record;
    negative.least = (int8_t)-record.most;
    negative.most = (int8_t)-record.least;
    negative.at_least = record.at_most;
    negative.at_most = record.at_least;
    return form & FORM_NEGATED ? negative : record;
}

typedef struct {
    const Form *stored;
    int count;
    bool negated;
} Options;

static inline Options form_options(const Forms *forms, Form form, int side) {
    const Record *record = &forms->records[form >> 2];
    bool negated = form & FORM_NEGATED;
    side ^= negated;
    return (Options){forms->options + record->options + (side == RIGHT ? record->count[LEFT] : 0),
                     record->count[side], negated};
}

static inline Form option_at(Options options, int index) {
    return options.negated ? form_negative(options.stored[index]) : options.stored[index];
}

// form.c makes new forms.

typedef struct {
    Form at[2][MOST_OPTIONS];
    int count[2];
} Draft;

typedef struct Workshop Workshop;
Workshop *workshop_new(void);
void workshop_free(Workshop *workshop);
const Forms *workshop_forms(const Workshop *workshop);

// Gives a side another option, unless it has one as good; those that are worse go.
void draft_offer(Workshop *workshop, Draft *draft, int side, Form option);

// The canonical form of the game with those options.
Form draft_finish(Workshop *workshop, Draft *draft);

Form form_sum(Workshop *workshop, Form a, Form b);
