// Batched self-play: one thread plays many games at once, so that a GPU evaluates them together.
// Each game is a coroutine, which runs the ordinary search and sleeps whenever that needs the net.
#include <string.h>
#include <ucontext.h>

#include "engines/core/nn/eval_file.h"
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
} GameSlot;

// Double buffering: the GPU answers one half of the slots while the other half plays.
typedef struct {
    GameSlot *slots;
    int count, next;
    Batch halves[2];
    ucontext_t context;
} BatchedSelfplay;

static __thread GameSlot *running;

// No thread may be in batched_play.
int batched_set_net(const void *bytes, int size) {
    static Resnet *net;
    NetFile file;
    resnet_free(net);
    bool is_open = net_file_open(&file, bytes, (size_t)size, NET.design, &failure);
    net = is_open ? resnet_load(&file, &failure) : NULL;
    if (!net || net->channels % GPU_CHANNEL_STEP != 0) {
        error_set(&failure, "a GPU needs a resnet with a multiple of 32 channels");
        return FAILED;
    }
    gpu_set_net(net);
    return 0;
}

// It lasts as long as the process. `games` is even.
BatchedSelfplay *batched_new(int games) {
    BatchedSelfplay *batched = allocate(1, sizeof *batched);
    *batched = (BatchedSelfplay){.slots = allocate((size_t)games, sizeof(GameSlot)),
                                 .count = games,
                                 .halves = {gpu_batch(games / 2), gpu_batch(games / 2)}};
    for (int i = 0; i < games; i++) {
        batched->slots[i].query = &batched->halves[i >= games / 2].queries[i % (games / 2)];
        batched->slots[i].caller = &batched->context;
    }
    return batched;
}

static float ask_and_sleep(int size, const uint8_t *inputs, float *logits) {
    GameSlot *slot = running;
    Query *query = slot->query;
    query->size = size;
    memcpy(query->inputs, inputs, (size_t)(size * size) * RESNET_INPUTS);
    swapcontext(&slot->context, slot->caller);
    memcpy(logits, query->logits, (size_t)(size * size) * sizeof *logits);
    return query->value;
}

static void play_game(void) {
    GameSlot *slot = running;
    slot->sample_count = selfplay_game(&slot->start, &slot->plan, slot->samples);
    slot->query->size = 0;
    slot->is_playing = false;
}

static void start_game(GameSlot *slot, const GamePlan *plan) {
    slot->plan = *plan;
    slot->is_playing = true;
    getcontext(&slot->context);
    slot->context.uc_stack = (stack_t){.ss_sp = slot->stack, .ss_size = STACK_BYTES};
    slot->context.uc_link = slot->caller;
    makecontext(&slot->context, play_game, 0);
}

static void wake(GameSlot *slot) {
    running = slot;
    resnet_stand_in = ask_and_sleep;
    swapcontext(slot->caller, &slot->context);
    resnet_stand_in = NULL;
}

static void go_to_next_slot(BatchedSelfplay *batched) {
    int half = batched->count / 2;
    if (++batched->next % half == 0) {
        gpu_start(&batched->halves[batched->next > half]);
        batched->next %= batched->count;
        gpu_wait(&batched->halves[batched->next > 0]);
    }
}

// Starts a game in the next slot, which is free. If that was the last free one, it plays until some
// game is over, and writes that game's samples.
int batched_play(const GamePlan *plan, Sample samples[MOST_SAMPLES], BatchedSelfplay *batched) {
    GameSlot *slot = &batched->slots[batched->next];
    if (!trainer_parse(plan->fen, &slot->start))
        return FAILED;
    for (start_game(slot, plan); slot->is_playing; slot = &batched->slots[batched->next]) {
        wake(slot);
        if (slot->is_playing)
            go_to_next_slot(batched);
    }
    memcpy(samples, slot->samples, (size_t)slot->sample_count * sizeof *samples);
    return slot->sample_count;
}
