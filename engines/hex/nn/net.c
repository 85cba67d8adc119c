#include "nn/net.h"

#include "engines/core/nn/eval_file.h"
#include "engines/core/resnet/resnet.h"
#include "nn/features.h"

_Static_assert((int)MAX_SIZE <= (int)LARGEST_BOARD, "the net's planes hold every board");

EMBED_FILE(built_in_net, "engines/hex/nn/hex.net");
EMBED_FILE(quick_net, "engines/hex/nn/quick.net");

static struct {
    Resnet *resnet;
    uint64_t salt; // keeps its answers apart from other nets' in the cache
} nets[QUICK_NET + 1];

// The net's answer, with each move's logit as its distance below the best, in sixteenths.
enum { STEPS_PER_LOGIT = 16 };
typedef struct {
    uint64_t key;
    float chance;
    uint8_t shortfalls[MAX_CELLS]; // in the order of the moves
} Answer;

// The softmax by table: how likely a move with each shortfall is, beside the best.
static int32_t odds[UINT8_MAX + 1];

// An evaluation cache. Stones can be played in any order, so a search meets many positions twice.
// A fresh answer is rounded just as a cached one is, so the cache changes no result. A thread that
// finds a slot busy does without it.
#ifdef TRAINING
enum { CACHE_SLOTS = 1 << 19 }; // thousands of games share it
#else
enum { CACHE_SLOTS = 1 << 14 };
#endif
static struct CacheSlot {
    atomic_flag busy;
    Answer answer;
} cache[CACHE_SLOTS];

static bool load(WhichNet which, NetFile *file, Error *error) {
    static uint64_t loads;
    Resnet *loaded = resnet_load(file, error);
    if (!loaded)
        return false;
    resnet_free(nets[which].resnet);
    nets[which].resnet = loaded;
    nets[which].salt = scramble(++loads);
    return true;
}

static bool use_as_main(NetFile *file, Error *error) {
    return load(MAIN_NET, file, error);
}

const NetKind NET = {"hex resnet 1", built_in_net, built_in_net_end, use_as_main};

void net_init(void) {
    for (int i = 0; i <= UINT8_MAX; i++)
        odds[i] = (int32_t)((1 << 30) * quick_exp(-(float)i / STEPS_PER_LOGIT));
    eval_file_init();
    NetFile file;
    Error error;
    if (net_file_open(&file, quick_net, (size_t)(quick_net_end - quick_net), NET.design, &error))
        load(QUICK_NET, &file, &error);
    must_exist(nets[QUICK_NET].resnet);
}

uint32_t nets_checksum(void) {
    return eval_file_checksum() ^ net_checksum(quick_net, quick_net_end);
}

static bool cache_probe(uint64_t key, Answer *answer) {
    struct CacheSlot *slot = &cache[key % CACHE_SLOTS];
    if (atomic_flag_test_and_set_explicit(&slot->busy, memory_order_acquire))
        return false;
    bool found = slot->answer.key == key;
    if (found)
        *answer = slot->answer;
    atomic_flag_clear_explicit(&slot->busy, memory_order_release);
    return found;
}

static void cache_store(const Answer *answer) {
    struct CacheSlot *slot = &cache[answer->key % CACHE_SLOTS];
    if (atomic_flag_test_and_set_explicit(&slot->busy, memory_order_acquire))
        return;
    slot->answer = *answer;
    atomic_flag_clear_explicit(&slot->busy, memory_order_release);
}

static void run_net(const Resnet *net, const Position *position, const Move *moves, int count,
                    Answer *answer) {
    Features features[MAX_CELLS];
    float logits[MAX_CELLS];
    write_features(position, features);
    answer->chance = chance_of(resnet_run(net, position->size, (uint8_t *)features, logits));
    int steps[MAX_CELLS], top = INT32_MIN;
    for (int i = 0; i < count; i++) {
        steps[i] = (int)(STEPS_PER_LOGIT * logits[net_index(position, moves[i])]);
        top = max(top, steps[i]);
    }
    for (int i = 0; i < count; i++)
        answer->shortfalls[i] = (uint8_t)min(top - steps[i], UINT8_MAX);
}

void net_evaluate(WhichNet which, const Position *position, PolicyValue *evaluation) {
    int count = evaluation->count = cells_list(empty_cells(position), evaluation->moves);
    Answer answer = {.key = position_key(position) ^ nets[which].salt};
    if (!cache_probe(answer.key, &answer)) {
        run_net(nets[which].resnet, position, evaluation->moves, count, &answer);
        cache_store(&answer);
    }
    evaluation->chance = answer.chance;
    int64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += odds[answer.shortfalls[i]];
    float scale = 1 / (float)sum;
    for (int i = 0; i < count; i++)
        evaluation->priors[i] = scale * (float)odds[answer.shortfalls[i]];
}

int net_score(const Position *position) {
    PolicyValue evaluation;
    net_evaluate(MAIN_NET, position, &evaluation);
    return score_of_chance(evaluation.chance);
}
