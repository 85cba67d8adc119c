#include "engines/core/uci/options.h"

#include <string.h>

#include "engines/core/nn/eval_file.h"
#include "protocol/base/text.h"

Settings settings;

static void best_search(Search *search) {
    GAME.best(search);
}

static void first_search(Search *search) {
    search->nodes = 1;
    search->result.best = search->moves[0];
}

static void random_search(Search *search) {
    search->nodes = 1;
    search->result.best = search->moves[random_below(search->random, search->move_count)];
}

static const Agent AGENTS[] = {
    {"best", best_search, true},       {"alphabeta", textbook_alphabeta_search, true},
    {"minimax", minimax_search, true}, {"random", random_search, false},
    {"first", first_search, false},
};

static const Agent *agent_at(size_t index) {
    return index < COUNT(AGENTS) ? &AGENTS[index] : &GAME.agents[index - COUNT(AGENTS)];
}

const Agent *settings_agent(const Position *position, bool solve) {
    const Agent *agent = agent_at((size_t)settings.agent);
    // The game's own agents prove one-player problems, and the textbook ones prove games.
    bool own = (size_t)settings.agent >= COUNT(AGENTS);
    return !solve || (agent->proves && own == is_solo_problem(position)) ? agent : &AGENTS[0];
}

static bool apply_hash(Error *error) {
    return memory_resize(&settings.memory, settings.hash, error);
}

static bool apply_seed(Error *error) {
    (void)error;
    settings.random = random_seeded((uint64_t)settings.seed);
    return true;
}

static bool apply_weights(Error *error) {
    Heuristic unused;
    return weights_parse(settings.weights, unused.weights, error);
}

const Heuristic *settings_heuristic(void) {
    static Heuristic changed;
    Error error;
    if (!settings.weights || !*settings.weights)
        return &HEURISTICS[settings.heuristic];
    changed = HEURISTICS[settings.heuristic];
    weights_parse(settings.weights, changed.weights, &error);
    return &changed;
}

static const Option COMMON_OPTIONS[] = {
    {"Agent", OPTION_COMBO, &settings.agent},
    {"Heuristic", OPTION_COMBO, &settings.heuristic},
    {TEXT_OPTION("Weights", settings.weights), .apply = apply_weights},
    {SPIN_OPTION("Level", settings.level, 1, FULL_STRENGTH)},
    {SPIN_OPTION("Hash", settings.hash, 1, 1 << 20), .apply = apply_hash},
    {SPIN_OPTION("Threads", settings.threads, 1, 64)},
    {SPIN_OPTION("MultiPV", settings.multipv, 1, 500)},
    {CHECK_OPTION("Ponder", settings.ponder)},
    {CHECK_OPTION("OwnBook", settings.own_book)},
    {SPIN_OPTION("MoveOverhead", settings.move_overhead, 0, 10000)},
    {SPIN_OPTION("Seed", settings.seed, 0, INT32_MAX), .apply = apply_seed},
};

// Their places in that table. Those before HASH_OPTION change what a search finds.
enum { AGENT_OPTION = 0, HEURISTIC_OPTION = 1, HASH_OPTION = 4 };

static void list_options(void) {
    settings.option_count = COUNT(COMMON_OPTIONS) + GAME.option_count;
    Option *options = settings.options = allocate(settings.option_count + 1, sizeof *options);
#ifdef OBSERVATION_SIZE
    options[settings.option_count++] = (Option){EVAL_FILE_OPTION};
    eval_file_init();
#endif
    memcpy(options, COMMON_OPTIONS, sizeof COMMON_OPTIONS);
    for (size_t i = 0; i < GAME.option_count; i++)
        options[COUNT(COMMON_OPTIONS) + i] = GAME.options[i];
    for (size_t i = 0; i < COUNT(AGENTS) + GAME.agent_count; i++)
        words_append(&options[AGENT_OPTION].choices, agent_at(i)->name);
    for (const Heuristic *heuristic = HEURISTICS; heuristic->name; heuristic++)
        words_append(&options[HEURISTIC_OPTION].choices, heuristic->name);
}

void settings_init(void) {
    Error error;
    settings = (Settings){.level = FULL_STRENGTH,
                          .hash = 64,
                          .threads = 1,
                          .multipv = 1,
                          .own_book = true,
                          .move_overhead = 10};
    while (!apply_hash(&error) && settings.hash > 1)
        settings.hash /= 2;
    must_exist(settings.memory.base);
    apply_seed(&error);
    list_options();
}

// What earlier searches learnt is forgotten if the option may have made it false.
bool settings_set(const char *name, const char *value, Error *error) {
    int index =
        names_choose(NAMES_OF(settings.options, settings.option_count), name, "option", error);
    if (index < 0)
        return false;
    const Option *option = &settings.options[index];
    int before = option->value ? *option->value : 0;
    if (!option_set(option, value, error))
        return false;
    bool has_changed = option->apply || !option->value || *option->value != before;
    if (has_changed && (index < HASH_OPTION || index >= (int)COUNT(COMMON_OPTIONS)))
        memory_clear(&settings.memory);
    return true;
}
