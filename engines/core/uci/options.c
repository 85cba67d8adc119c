#include "engines/core/uci/options.h"

#include "engines/core/search/search.h"

enum { MOST_OPTIONS = 32, MOST_CHOICES = 16 };

Settings settings;

static void best_search(Search *search) {
    GAME.best(search);
}

static void first_search(Search *search) {
    search->nodes = 1;
    search->best = search->moves[0];
}

static void random_search(Search *search) {
    search->nodes = 1;
    search->best = search->moves[random_below(search->random, search->move_count)];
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
    bool solo = GAME.is_solo && GAME.is_solo(position);
    bool own = (size_t)settings.agent >= COUNT(AGENTS);
    return !solve || (agent->proves && own == solo) ? agent : &AGENTS[0];
}

static bool apply_hash(Error *error) {
    return memory_resize(&settings.memory, settings.hash, error);
}

static bool apply_seed(Error *error) {
    (void)error;
    settings.random = random_seeded((uint64_t)settings.seed);
    return true;
}

static char *agent_names[MOST_CHOICES], *heuristic_names[MOST_CHOICES];

static Option options[MOST_OPTIONS] = {
    {COMBO_OPTION("Agent", settings.agent, agent_names)},
    {COMBO_OPTION("Heuristic", settings.heuristic, heuristic_names)},
    {SPIN_OPTION("Level", settings.level, 1, FULL_STRENGTH)},
    {SPIN_OPTION("Hash", settings.hash, 1, 1 << 20), .apply = apply_hash},
    {SPIN_OPTION("Threads", settings.threads, 1, 64)},
    {SPIN_OPTION("MultiPV", settings.multipv, 1, 500)},
    {CHECK_OPTION("Ponder", settings.ponder)},
    {CHECK_OPTION("OwnBook", settings.own_book)},
    {SPIN_OPTION("MoveOverhead", settings.move_overhead, 0, 10000)},
    {SPIN_OPTION("Seed", settings.seed, 0, INT32_MAX), .apply = apply_seed},
};

enum { AGENT_OPTION, HEURISTIC_OPTION, COMMON_OPTIONS = 10 };

static void list_choices(void) {
    Words *agents = &options[AGENT_OPTION].choices, *names = &options[HEURISTIC_OPTION].choices;
    for (agents->count = 0; agents->count < COUNT(AGENTS) + GAME.agent_count; agents->count++)
        agent_names[agents->count] = (char *)agent_at(agents->count)->name;
    for (names->count = 0; HEURISTICS[names->count].name; names->count++)
        heuristic_names[names->count] = (char *)HEURISTICS[names->count].name;
}

const Option *settings_init(size_t *count) {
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
    list_choices();
    for (size_t i = 0; i < GAME.option_count; i++)
        options[COMMON_OPTIONS + i] = GAME.options[i];
    *count = COMMON_OPTIONS + GAME.option_count;
    return options;
}

bool option_keeps_knowledge(const Option *option) {
    return option > &options[HEURISTIC_OPTION] && option < &options[COMMON_OPTIONS] &&
           option->value != &settings.level;
}
