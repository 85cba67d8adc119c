#include "engines/core/nnue/nnue.h"

#include "engines/core/nnue/layer.h"

// An activation is a byte in 128ths. A weight is a byte too, in 128ths in the first layer and in
// 64ths after it, so a sum of products is in NNUE_UNITs. The 16-bit numbers are in 1024ths.
enum { WIDE_UNIT = 1024, OUTPUTS = 2 };

typedef struct {
    _Alignas(64) int8_t features[FEATURES][NNUE_WIDTH];
    int8_t hidden[NNUE_HIDDEN][NNUE_WIDTH], policy[MOVE_FEATURES][NNUE_WIDTH];
    int16_t hidden_biases[NNUE_HIDDEN], policy_biases[MOVE_FEATURES];
    int16_t output[OUTPUTS][NNUE_HIDDEN], output_biases[OUTPUTS];
} Weights;

static Weights weights;
static unsigned nets_loaded;

// The first layer: the sum of the weights of a position's features. It is kept from one position
// to the next, and only the slots that the moves between them have changed are added again.
typedef struct {
    RowSum sums;
    uint8_t activations[NNUE_WIDTH];
    uint16_t features[SLOTS];
    int slots;
    uint64_t key; // of the position
    unsigned net; // the value of nets_loaded that the sums belong to
} Accumulator;

// One for each side to move, since the features are relative to the mover.
static _Thread_local Accumulator accumulators[2];

bool nnue_use(NetFile *file, Error *error) {
    struct {
        void *home;
        Tensor tensor;
    } parts[] = {
        {weights.features, {"features", 1, {1, FEATURES, NNUE_WIDTH}}},
        {weights.hidden, {"hidden.weight", 1, {1, NNUE_HIDDEN, NNUE_WIDTH}}},
        {weights.hidden_biases, {"hidden.bias", 2, {1, 1, NNUE_HIDDEN}}},
        {weights.output, {"output.weight", 2, {1, OUTPUTS, NNUE_HIDDEN}}},
        {weights.output_biases, {"output.bias", 2, {1, 1, OUTPUTS}}},
        {weights.policy, {"policy.weight", 1, {1, MOVE_FEATURES, NNUE_WIDTH}}},
        {weights.policy_biases, {"policy.bias", 2, {1, 1, MOVE_FEATURES}}},
    };
    for (size_t i = 0; i < COUNT(parts); i++)
        if (!net_file_take(file, &parts[i].tensor, error))
            return false;
    for (size_t i = 0; i < COUNT(parts); i++) {
        const Tensor *tensor = &parts[i].tensor;
        memcpy(parts[i].home, tensor->numbers,
               (size_t)tensor->width * tensor->shape[1] * tensor->shape[2]);
    }
    nets_loaded++;
    return true;
}

static RowSum summed(const uint16_t *features, int slots) {
    RowSum sums = {0};
    for (int slot = 0; slot < slots; slot++)
        add_row(&sums, weights.features[features[slot]], 1);
    return sums;
}

static RowSum updated(const Accumulator *accumulator, const uint16_t *features,
                      const SlotSet *changed) {
    RowSum sums = accumulator->sums;
    for (size_t word = 0; word < SLOT_WORDS; word++)
        FOR_EACH_BIT (bit, changed->words[word]) {
            add_row(&sums, weights.features[accumulator->features[64 * word + bit]], -1);
            add_row(&sums, weights.features[features[64 * word + bit]], 1);
        }
    return sums;
}

// A key that is made from the observation costs more than comparing the features does.
#ifdef OBSERVATION_SIZE
enum { HAS_CHEAP_KEY = false };
#else
enum { HAS_CHEAP_KEY = true };
#endif

// Returns the first layer's outputs. If most slots have changed, it is quicker to start afresh.
static const uint8_t *activate(const Position *position) {
    Accumulator *accumulator = &accumulators[position_side(position)];
    uint64_t key = HAS_CHEAP_KEY ? position_key(position) : 0;
    bool is_valid = accumulator->net == nets_loaded;
    if (HAS_CHEAP_KEY && is_valid && accumulator->key == key)
        return accumulator->activations;
    uint16_t features[SLOTS] = {0};
    int slots = position_features(position, features);
    SlotSet changed;
    int changes = differing_slots(accumulator->features, features, &changed);
    bool is_near = is_valid && accumulator->slots == slots && 2 * changes <= slots;
    RowSum sums = is_near ? updated(accumulator, features, &changed) : summed(features, slots);
    clipped_relu(&sums, accumulator->activations);
    memcpy(accumulator->features, features, sizeof features);
    accumulator->sums = sums;
    accumulator->slots = slots;
    accumulator->key = key;
    accumulator->net = nets_loaded;
    return accumulator->activations;
}

static int widened(int16_t bias) {
    return bias * (NNUE_UNIT / WIDE_UNIT);
}

NnueValue nnue_value(const Position *position) {
    int sums[NNUE_HIDDEN], outputs[OUTPUTS];
    int16_t hidden[NNUE_HIDDEN];
    multiply(weights.hidden, NNUE_HIDDEN, activate(position), sums);
    for (int i = 0; i < NNUE_HIDDEN; i++)
        hidden[i] = (int16_t)(clamp(sums[i] + widened(weights.hidden_biases[i]), 0, NNUE_UNIT) / 8);
    for (int output = 0; output < OUTPUTS; output++) {
        int sum = 0;
        for (int i = 0; i < NNUE_HIDDEN; i++)
            sum += weights.output[output][i] * hidden[i];
        outputs[output] = sum / (WIDE_UNIT / 8) + widened(weights.output_biases[output]);
    }
    return (NnueValue){outputs[0], outputs[1]};
}

// With few moves it is quicker to work out only their own features' logits.
static void find_logits(const uint8_t *activations, const MoveFeature *wanted, int count,
                        int logits[restrict MOVE_FEATURES]) {
    if (2 * count >= MOVE_FEATURES) {
        multiply(weights.policy, MOVE_FEATURES, activations, logits);
        for (int i = 0; i < MOVE_FEATURES; i++)
            logits[i] += widened(weights.policy_biases[i]);
        return;
    }
    int products[MOVE_FEATURES / 2 + 4];
    multiply_chosen(weights.policy, wanted, count, activations, products);
    for (int i = 0; i < count; i++)
        logits[wanted[i]] = products[i] + widened(weights.policy_biases[wanted[i]]);
}

void nnue_rate_moves(const Position *position, RatedMove *moves, int count) {
    if (count <= 0)
        return;
    MoveFeature features[MAX_MOVES][MOVE_SLOTS];
    int logits[MOVE_FEATURES];
    move_features(position, moves, count, features);
    find_logits(activate(position), (MoveFeature *)features, count * MOVE_SLOTS, logits);
    for (int i = 0; i < count; i++) {
        moves[i].rating = 0;
        for (int slot = 0; slot < MOVE_SLOTS; slot++)
            moves[i].rating += logits[features[i][slot]];
    }
}
