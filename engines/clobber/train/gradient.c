// The graph net in real numbers, forwards and backwards, for scripts/training/clobber_learner.py.
// A position's work stays in the processor's first cache, so this is much faster than PyTorch.
#include "train/gradient.h"

#include <math.h>

#include "engines/core/train/trainer.h"

typedef float Row[WIDTH];

enum { TILE = 4, ROWS = MAX_CELLS + TILE }; // rows that are worked on together; and NO_STONE's too
static const float CEILING = (float)MOST_STATE / STATE_UNIT;

typedef struct {
    const Weights *weights;
    Weights *gradient;
    _Alignas(64) Row transposed[LAYERS][SOURCES][WIDTH];
    Row inputs[LAYERS + 1][SOURCES][ROWS]; // of each layer; the last has only the final states
    Row errors[SOURCES][ROWS], before_clip[ROWS]; // the gradients of a layer's inputs and outputs
    Graph graph;
} Pass;

// out[row] += the sum over k of left[row][k] * right[k]. The strides let `left` be transposed.
static inline void multiply_add(int rows, int inner, const float *left, int row_stride,
                                int k_stride, const Row *right, Row *out) {
    typedef float Half __attribute__((vector_size(sizeof(Row) / 2), aligned(4), may_alias));
    for (int first = 0; first < rows; first += TILE) {
        Half sums[2 * TILE] = {0};
        for (int k = 0; k < inner; k++) {
            // Read as volatile, or gcc loads them again for each row.
            Half halves[2] = {((const volatile Half *)right[k])[0],
                              ((const volatile Half *)right[k])[1]};
            UNROLLED
            for (int i = 0; i < 2 * TILE; i++)
                sums[i] += left[(first + i / 2) * row_stride + k * k_stride] * halves[i % 2];
        }
        UNROLLED
        for (int i = 0; i < 2 * TILE; i++)
            ((Half *)out[first])[i] += sums[i];
    }
}

static inline void add_scaled(float *restrict sum, const float *row, float factor) {
    NOT_UNROLLED
    for (int i = 0; i < WIDTH; i++)
        sum[i] += factor * row[i];
}

static void clip(Row *rows, int count) {
    for (float *x = *rows; x < *rows + count * WIDTH; x++) {
        float positive = *x > 0 ? *x : 0;
        *x = positive < CEILING ? positive : CEILING;
    }
}

// No gradient passes through a number that was clipped.
static void unclip(Row *errors, const Row *clipped, int count) {
    float *restrict error = *errors;
    const float *x = *clipped;
    for (int i = 0; i < count * WIDTH; i++)
        error[i] = ((x[i] > 0) & (x[i] < CEILING)) ? error[i] : 0;
}

// Neighbours are mutual, so the same sum serves both directions.
static void add_neighbours(const Graph *graph, int relation, const Row *rows, Row *restrict sums) {
    for (int stone = 0; stone < graph->stone_count; stone++) {
        const uint8_t *next = graph->stones[stone].neighbours[relation];
        const float *a = rows[next[0]], *b = rows[next[1]], *c = rows[next[2]], *d = rows[next[3]];
        NOT_UNROLLED
        for (int i = 0; i < WIDTH; i++)
            sums[stone][i] += a[i] + b[i] + c[i] + d[i];
    }
}

static void clear(const Graph *graph, Row *rows) {
    memset(rows, 0, (size_t)(graph->stone_count + TILE) * sizeof *rows);
    memset(rows[NO_STONE], 0, sizeof *rows);
}

static void layer_forwards(Pass *pass, int layer) {
    const Graph *graph = &pass->graph;
    Row(*in)[ROWS] = pass->inputs[layer], *out = pass->inputs[layer + 1][OWN_STATE];
    int count = graph->stone_count;
    for (int relation = 0; relation < RELATIONS; relation++) {
        clear(graph, in[relation]);
        add_neighbours(graph, relation, in[OWN_STATE], in[relation]);
        clip(in[relation], count);
    }
    memcpy(out, in[OWN_STATE], (size_t)(count + TILE) * sizeof *out);
    for (int stone = 0; stone < count; stone++)
        add_scaled(out[stone], pass->weights->biases[layer], 1);
    for (int source = 0; source < SOURCES; source++)
        multiply_add(count, WIDTH, *in[source], WIDTH, 1, pass->weights->layers[layer][source],
                     out);
    clip(out, count);
}

// errors[OWN_STATE] holds the gradient of the layer's output, and then that of its input.
static void layer_backwards(Pass *pass, int layer) {
    const Graph *graph = &pass->graph;
    Row(*in)[ROWS] = pass->inputs[layer], *errors = pass->errors[OWN_STATE];
    int count = graph->stone_count;
    unclip(errors, pass->inputs[layer + 1][OWN_STATE], count);
    memcpy(pass->before_clip, errors, (size_t)(count + TILE) * sizeof *errors);
    for (int stone = 0; stone < count; stone++)
        add_scaled(pass->gradient->biases[layer], errors[stone], 1);
    for (int relation = 0; relation < RELATIONS; relation++)
        clear(graph, pass->errors[relation]);
    for (int source = 0; source < SOURCES; source++) {
        multiply_add(WIDTH, count, *in[source], 1, WIDTH, pass->before_clip,
                     pass->gradient->layers[layer][source]);
        multiply_add(count, WIDTH, *pass->before_clip, WIDTH, 1, pass->transposed[layer][source],
                     pass->errors[source]);
    }
    for (int relation = 0; relation < RELATIONS; relation++) {
        unclip(pass->errors[relation], in[relation], count);
        add_neighbours(graph, relation, pass->errors[relation], errors);
    }
}

static void forwards(Pass *pass) {
    const Graph *graph = &pass->graph;
    Row *states = pass->inputs[0][OWN_STATE];
    clear(graph, states);
    for (int stone = 0; stone < graph->stone_count; stone++)
        for (int view = 0; view < VIEWS; view++)
            add_scaled(states[stone], pass->weights->patterns[graph->stones[stone].features[view]],
                       1);
    clip(states, graph->stone_count);
    for (int layer = 0; layer < LAYERS; layer++)
        layer_forwards(pass, layer);
}

static void backwards(Pass *pass) {
    const Graph *graph = &pass->graph;
    Row *errors = pass->errors[OWN_STATE];
    for (int layer = LAYERS - 1; layer >= 0; layer--)
        layer_backwards(pass, layer);
    unclip(errors, pass->inputs[0][OWN_STATE], graph->stone_count);
    for (int stone = 0; stone < graph->stone_count; stone++)
        for (int view = 0; view < VIEWS; view++)
            add_scaled(pass->gradient->patterns[graph->stones[stone].features[view]], errors[stone],
                       1);
}

static float dot(const float *a, const float *b) {
    float sums[WIDTH / 4] = {0}, sum = 0;
    for (int first = 0; first < WIDTH; first += WIDTH / 4) {
        NOT_UNROLLED
        for (int i = 0; i < WIDTH / 4; i++)
            sums[i] += a[first + i] * b[first + i];
    }
    for (int i = 0; i < WIDTH / 4; i++)
        sum += sums[i];
    return sum;
}

// One term of the Kullback-Leibler divergence.
static float surprise(float target, float guess) {
    return target > 0 ? target * logf(target / fmaxf(guess, 1e-9F)) : 0;
}

// Each head returns its loss, and adds its gradient to that of the final states.
static float value_loss(Pass *pass, float target) {
    const Graph *graph = &pass->graph;
    const Weights *weights = pass->weights;
    Row pools[2] = {0}, hidden_errors;
    ValueHead head;
    for (int stone = 0; stone < graph->stone_count; stone++)
        add_scaled(pools[stone >= graph->own_count], pass->inputs[LAYERS][OWN_STATE][stone], 1);
    float chance = chance_of(value_head_run(&head, graph, pools, weights->hidden, weights->value));
    add_scaled(pass->gradient->value, head.hidden, chance - target);
    for (int i = 0; i < WIDTH; i++)
        hidden_errors[i] = head.hidden[i] > 0 ? (chance - target) * weights->value[i] : 0;
    for (int input = 0; input < VALUE_INPUTS; input++)
        add_scaled(pass->gradient->hidden[input], hidden_errors, head.inputs[input]);
    for (int i = 0; i < WIDTH; i++) {
        float difference = dot(weights->hidden[i], hidden_errors) * graph->scale;
        float total = dot(weights->hidden[WIDTH + i], hidden_errors) * graph->scale * graph->scale;
        pools[WHITE][i] = total + difference, pools[BLACK][i] = total - difference;
    }
    for (int stone = 0; stone < graph->stone_count; stone++)
        add_scaled(pass->errors[OWN_STATE][stone], pools[stone >= graph->own_count], 1);
    return surprise(target, chance) + surprise(1 - target, 1 - chance);
}

static void cross(const float *row, float *crossed) {
    memcpy(crossed, row + WIDTH / 2, sizeof(Row) / 2);
    memcpy(crossed + WIDTH / 2, row, sizeof(Row) / 2);
}

static void arc_forwards(const Row *states, Arc arc, float *restrict units) {
    cross(states[arc.to], units);
    NOT_UNROLLED
    for (int i = 0; i < WIDTH; i++) {
        float difference = states[arc.from][i] - units[i];
        units[i] = difference > 0 ? difference : 0;
    }
}

static void arc_backwards(Pass *pass, Arc arc, const float *units, float error) {
    Row active, crossed;
    NOT_UNROLLED
    for (int i = 0; i < WIDTH; i++) {
        float weight = pass->weights->policy[i];
        active[i] = units[i] > 0 ? weight : 0;
    }
    cross(active, crossed);
    add_scaled(pass->errors[OWN_STATE][arc.from], active, error);
    add_scaled(pass->errors[OWN_STATE][arc.to], crossed, -error);
    add_scaled(pass->gradient->policy, units, error);
    pass->gradient->kinds[arc.kind] += error;
}

static float policy_loss(Pass *pass, const Move *moves, const Sample *sample, float weight) {
    const Graph *graph = &pass->graph;
    Row units[MAX_MOVES];
    float priors[MAX_MOVES] = {0}, shares[MOVE_SPACE] = {0}, loss = 0;
    for (int i = 0; i < SAMPLE_MOVES; i++)
        shares[sample->moves[i] % MOVE_SPACE] += sample->targets[i].share;
    for (int i = 0; i < graph->arc_count; i++) {
        arc_forwards(pass->inputs[LAYERS][OWN_STATE], graph->arcs[i], units[i]);
        priors[i] =
            pass->weights->kinds[graph->arcs[i].kind] + dot(units[i], pass->weights->policy);
    }
    softmax(priors, graph->arc_count);
    for (int i = 0; i < graph->arc_count; i++) {
        arc_backwards(pass, graph->arcs[i], units[i], weight * (priors[i] - shares[moves[i]]));
        loss += surprise(shares[moves[i]], priors[i]);
    }
    return loss;
}

static Pass *pass_new(const Weights *weights, Weights *gradient) {
    Pass *pass = must_exist(aligned_alloc(64, sizeof *pass));
    memset(pass, 0, sizeof *pass);
    pass->weights = weights, pass->gradient = gradient;
    for (int layer = 0; layer < LAYERS; layer++)
        for (int source = 0; source < SOURCES; source++)
            for (int i = 0; i < WIDTH * WIDTH; i++)
                pass->transposed[layer][source][i % WIDTH][i / WIDTH] =
                    weights->layers[layer][source][i / WIDTH][i % WIDTH];
    return pass;
}

bool trainer_add_gradient(const Sample *samples, int count, const Weights *weights,
                          float policy_weight, Weights *gradient, float losses[2]) {
    Pass *pass = pass_new(weights, gradient);
    Position position;
    int done = 0;
    for (; done < count && trainer_parse(samples[done].fen, &position); done++) {
        Sum sum = sum_of(&position);
        Move moves[MAX_MOVES];
        graph_of(&position, &sum, &pass->graph, moves);
        forwards(pass);
        clear(&pass->graph, pass->errors[OWN_STATE]);
        losses[0] += policy_loss(pass, moves, &samples[done], policy_weight);
        if (!sum_verdict(&sum))
            losses[1] += value_loss(pass, samples[done].chance);
        backwards(pass);
    }
    free(pass);
    return done == count;
}
