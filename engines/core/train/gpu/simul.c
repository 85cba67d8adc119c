#include "engines/core/train/gpu/simul.h"

#include <string.h>
#include <ucontext.h>

#include "engines/core/resnet/resnet_file.h"
#include "engines/core/train/gpu/gpu.h"
#include "engines/core/train/trainer.h"

enum { STACK_BYTES = 1 << 18 };

typedef struct {
    ucontext_t context, *caller;
    Query *query;
    Position start;
    GamePlan plan;
    bool is_playing;
    int sample_count;
    Sample samples[MOST_SAMPLES];
    char stack[STACK_BYTES];
} Table;

// Double buffering: the GPU answers one half of the tables while the other half plays.
struct Simul {
    Table *tables;
    int count, next;
    Batch halves[2];
    ucontext_t context;
};

static __thread Table *running;

const char *simul_set_net(const char *path, const char *design) {
    static Error error;
    static Resnet *current;
    NetFile file;
    size_t size;
    void *bytes = net_file_read(path, &size, &error);
    bool opened = bytes && net_file_open(&file, bytes, size, design, &error);
    Resnet *net = opened ? resnet_load(&file, &error) : NULL;
    free(bytes);
    if (!net || net->channels % GPU_CHANNEL_STEP != 0) {
        resnet_free(net);
        return net ? "a GPU needs a multiple of 32 channels" : error.text;
    }
    gpu_set_net(net);
    resnet_free(current);
    current = net;
    return NULL;
}

Simul *simul_new(int games) {
    Simul *simul = allocate(1, sizeof *simul);
    *simul = (Simul){.tables = allocate((size_t)games, sizeof(Table)),
                     .count = games,
                     .halves = {gpu_batch(games / 2), gpu_batch(games / 2)}};
    for (int i = 0; i < games; i++) {
        simul->tables[i].query = &simul->halves[i >= games / 2].queries[i % (games / 2)];
        simul->tables[i].caller = &simul->context;
    }
    return simul;
}

static float ask_and_sleep(int size, const uint8_t *inputs, float *logits) {
    Table *table = running;
    Query *query = table->query;
    query->size = size;
    memcpy(query->inputs, inputs, (size_t)(size * size) * RESNET_INPUTS);
    swapcontext(&table->context, table->caller);
    memcpy(logits, query->logits, (size_t)(size * size) * sizeof *logits);
    return query->value;
}

static void play_game(void) {
    Table *table = running;
    table->sample_count = selfplay_game(&table->start, &table->plan, table->samples);
    table->query->size = 0;
    table->is_playing = false;
}

static void start_game(Table *table, const GamePlan *plan) {
    table->plan = *plan;
    table->is_playing = true;
    getcontext(&table->context);
    table->context.uc_stack = (stack_t){.ss_sp = table->stack, .ss_size = STACK_BYTES};
    table->context.uc_link = table->caller;
    makecontext(&table->context, play_game, 0);
}

static void wake(Table *table) {
    running = table;
    resnet_stand_in = ask_and_sleep;
    swapcontext(table->caller, &table->context);
    resnet_stand_in = NULL;
}

static void go_to_next_table(Simul *simul) {
    int half = simul->count / 2;
    if (++simul->next % half == 0) {
        gpu_start(&simul->halves[simul->next > half]);
        simul->next %= simul->count;
        gpu_wait(&simul->halves[simul->next > 0]);
    }
}

// Between two calls, the next table is a free one.
int simul_play(Simul *simul, const char *fen, const GamePlan *plan, Sample samples[MOST_SAMPLES]) {
    Table *table = &simul->tables[simul->next];
    if (!trainer_parse(fen, &table->start))
        return -1;
    for (start_game(table, plan); table->is_playing; table = &simul->tables[simul->next]) {
        wake(table);
        if (table->is_playing)
            go_to_next_table(simul);
    }
    memcpy(samples, table->samples, (size_t)table->sample_count * sizeof *samples);
    return table->sample_count;
}
