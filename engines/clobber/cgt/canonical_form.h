// The values of combinatorial games. A game's canonical form is the simplest game that is equal to
// it, so two games are equal exactly if their forms are the same. A game's options are the games
// that its moves lead to. "Left" is whoever the caller has in mind, usually the mover. In Clobber
// both sides can move or neither can, so every value is all-small: made of nimbers (*n), ups and
// their like. The atomic weight of a game is about how many ups it is worth. See Siegel,
// Combinatorial Game Theory, chapter II.
#pragma once

#include "engines/core/types.h"

// A form and its negative share one FormInfo. Bit 0 says which is meant, and bit 1 that they are
// the same; the rest is the FormInfo's index.
typedef uint32_t CanonicalForm;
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
} FormInfo;

typedef struct {
    FormInfo *infos;
    CanonicalForm *options;
    uint32_t info_count, option_count;
} Forms;

static inline CanonicalForm form_negative(CanonicalForm form) {
    return form ^ (~form >> 1 & FORM_NEGATED);
}

// Its `options` and `count` are still those of the FormInfo: use form_options.
static inline FormInfo form_info(const Forms *forms, CanonicalForm form) {
    FormInfo info = forms->infos[form >> 2], negative = info;
    negative.least = (int8_t)-info.most;
    negative.most = (int8_t)-info.least;
    negative.at_least = info.at_most;
    negative.at_most = info.at_least;
    return form & FORM_NEGATED ? negative : info;
}

typedef struct {
    const CanonicalForm *stored;
    int count;
    bool negated;
} FormOptions;

static inline FormOptions form_options(const Forms *forms, CanonicalForm form, int side) {
    const FormInfo *info = &forms->infos[form >> 2];
    bool negated = form & FORM_NEGATED;
    side ^= negated;
    return (FormOptions){forms->options + info->options + (side == RIGHT ? info->count[LEFT] : 0),
                         info->count[side], negated};
}

static inline CanonicalForm option_at(FormOptions options, int index) {
    return options.negated ? form_negative(options.stored[index]) : options.stored[index];
}

// A game as its two lists of options, not yet simplified.
typedef struct {
    CanonicalForm at[2][MOST_OPTIONS];
    int count[2];
} RawGame;

// Makes and keeps forms, each once.
typedef struct FormStore FormStore;
FormStore *form_store_new(void);
void form_store_free(FormStore *store);
const Forms *form_store_forms(const FormStore *store);

// Gives a side another option, and removes dominated ones: those that are no better than another.
void raw_game_add_option(FormStore *store, RawGame *game, int side, CanonicalForm option);

// The canonical form of the game with those options.
CanonicalForm canonical_form_of(FormStore *store, RawGame *game);

CanonicalForm form_sum(FormStore *store, CanonicalForm a, CanonicalForm b);
