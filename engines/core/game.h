// What a game gives the core. The core is compiled once for each game, with that game's folder on
// the include path, so every call into the rules is direct and most are inlined.
#pragma once

#include "engines/core/types.h"
#include "protocol/option.h"

// rules.h defines Position (a plain value, copied freely), MAX_MOVES, MOVE_SPACE, and:
//
//   int      position_side(position)                 0 if p1 is to move, else 1
//   Result   position_result(position)
//   int      position_moves(position, moves)         how many; none in a finished game
//   void     position_play(child, parent, move)      the parent must outlive the child
//   uint64_t position_key(position)                  equal for equal positions
//   int      position_turns_left(position)           a guess, to share out the clock
//
// A game that is won by points also defines SCORED_BY_MARGIN and position_margin(position).
#include "rules.h"

// In place of the last two and of an evaluation, it may define OBSERVATION_SIZE, OBSERVATION_STATES
// and position_observe(position, states). The core then derives those, and gives the game a net.
#ifdef OBSERVATION_SIZE
#include "engines/core/derived_rules.h"
#endif

// eval.h defines TERM_COUNT and eval_terms(position, terms), all from the mover's side.
#if __has_include("eval.h")
#define HAS_EVALUATION
#include "eval.h"
#elif defined(OBSERVATION_SIZE)
enum { TERM_COUNT = 1 };
void eval_terms(const Position *position, int terms[TERM_COUNT]);
#else
#error "rules.h must #define OBSERVATION_SIZE, or else the game's folder must have an eval.h"
#endif

// rules.c
bool position_start(Position *position, Error *error);

// notation.c
bool position_parse(Position *position, Words fen, Error *error);
void position_write(FILE *out, const Position *position);
void position_draw(FILE *out, const Position *position);
Move move_parse(const Position *position, const char *text); // NO_MOVE if it is not notation
MoveText move_text(const Position *position, Move move); // any position of the same game will do

// Optional, as Game's `broken_rule`: why a move is illegal in a game that is not over, in words for
// the player. It returns NULL for text that is not notation.
const char *move_broken_rule(const Position *position, const char *text);

// An evaluation is a weighted sum of the game's terms.
typedef struct {
    const char *name;
    int weights[TERM_COUNT];
} Heuristic;

// eval.c: the first heuristic is the default, and a row without a name ends the list.
extern const char *const TERM_NAMES[TERM_COUNT];
extern const Heuristic HEURISTICS[];

typedef struct Search Search;

typedef struct {
    const char *name;
    void (*search)(Search *search);
    bool proves; // whether it can answer `go solve`; if not, `best` does
} Agent;

// Optional. The shipped games keep their `best` in player.c, and in solver.c what that runs for
// `go solve`.
void player_search(Search *search);
void solver_search(Search *search);

// main.c
typedef struct {
    const char *name, *title;
    const char *sides[2]; // one word each; the first moves first
    void (*init)(void);   // optional
    const Option *options;
    size_t option_count;
    void (*best)(Search *search);
    void (*build)(Search *search);   // optional: builds tables for games like the search's root
    void (*prepare)(Search *search); // optional: one-off work for `best`, done at `isready`
    const Agent *agents;             // besides those of every game
    size_t agent_count;
    bool textbook_has_tt;                      // the course's alpha-beta keeps a table of scores
    bool (*is_solo)(const Position *position); // optional: is this a one-player problem?
    void (*write_count)(FILE *out, const Position *position); // optional: for `query score`
    uint64_t (*canonical_key)(const Position *position);      // optional: equal for mirror images
    int (*lead)(const Position *position);                    // optional: for `query lead`
    int (*learned_score)(const Position *position);           // optional: for `eval`
    uint32_t (*nets_checksum)(void); // optional: of every net in use, for `bench`
    // Optional, for `query mirror`: the same position turned or reflected, without its history.
    void (*mirror)(Position *image, const Position *position);
    const char *(*broken_rule)(const Position *position, const char *text); // optional
    int score_scale; // the score at which the odds of winning are 10 to 1; by default 400
    void (*write_variant)(FILE *out); // optional: describes the UCI_Variant, for chess GUIs
    // For a game in which a shallow search plays nearly as well as a deep one: the percentage of
    // moves that are made at random, for each Level below full strength.
    int random_move_rate;
    const char *bench_fens[6]; // by default the start position
    int bench_depth;           // by default as deep as a million nodes go
} Game;

extern const Game GAME;

static inline bool is_solo_problem(const Position *position) {
    return GAME.is_solo && GAME.is_solo(position);
}

// Equal for mirror images, if the game has any.
static inline uint64_t key_of_any_image(const Position *position) {
    return (GAME.canonical_key ? GAME.canonical_key : position_key)(position);
}

static inline int evaluate(const Position *position, const Heuristic *heuristic) {
    int terms[TERM_COUNT], score = 0;
    eval_terms(position, terms);
    for (int i = 0; i < TERM_COUNT; i++)
        score += heuristic->weights[i] * terms[i];
    return clamp(score, -SCORE_DECISIVE / 2, SCORE_DECISIVE / 2); // never mistaken for a proof
}

// The score of a finished game, `ply` moves from the root.
static inline int final_score(const Position *position, Result result, int ply) {
#ifdef SCORED_BY_MARGIN
    (void)result, (void)ply;
    return POINT * position_margin(position);
#else
    if (result == RESULT_DRAW)
        return 0;
    return result == win_for(position_side(position)) ? win_in(ply) : loss_in(ply);
#endif
}
