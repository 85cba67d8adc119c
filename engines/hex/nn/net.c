#include "nn/net.h"

#include "engines/core/nn/resnet_file.h"
#include "nn/features.h"

_Static_assert((int)MAX_SIZE <= (int)LARGEST_BOARD, "the net's planes hold every board");

// It changes whenever the meaning of the inputs or outputs does.
static const char DESIGN[] = "hex resnet 1";

EMBED_NET(built_in_net, "engines/hex/nn/hex.net");

char *eval_file;
static Resnet *net;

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

static uint64_t cache_salt; // changes with the net

static bool load_bytes(const void *bytes, size_t size, Error *error) {
    NetFile file;
    Resnet *loaded =
        net_file_open(&file, bytes, size, DESIGN, error) ? resnet_load(&file, error) : NULL;
    if (!loaded)
        return false;
    resnet_free(net);
    net = loaded;
    cache_salt = scramble(cache_salt);
    return true;
}

bool net_load(Error *error) {
    if (!eval_file || !*eval_file)
        return load_bytes(built_in_net, (size_t)(built_in_net_end - built_in_net), error);
    size_t size;
    void *bytes = net_file_read(eval_file, &size, error);
    bool ok = bytes && load_bytes(bytes, size, error);
    free(bytes);
    return ok || fail(error, "EvalFile '%.200s' is refused: %s", eval_file, error->text);
}

void net_init(void) {
    for (int i = 0; i <= UINT8_MAX; i++)
        odds[i] = (int32_t)((1 << 30) * quick_exp(-(float)i / STEPS_PER_LOGIT));
    Error error;
    if (!net_load(&error)) {
        fprintf(stderr, "the built-in net is unusable: %s\n", error.text);
        exit(STATUS_FAILED);
    }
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

static void run_net(const Position *position, const Move *moves, int count, Answer *answer) {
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

void net_evaluate(const Position *position, PolicyValue *evaluation) {
    int count = evaluation->count = cells_list(empty_cells(position), evaluation->moves);
    Answer answer = {.key = position_key(position) ^ cache_salt};
    if (!cache_probe(answer.key, &answer)) {
        run_net(position, evaluation->moves, count, &answer);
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
