#include "engines/core/train/trainer.h"

#include "engines/core/uci/engine.h"

static const Service *service;

void trainer_init(void) {
    service = engine_init();
}

const char *trainer_set_option(const char *name, const char *value) {
    static Error error;
    return service->set_option(name, value, &error) ? NULL : error.text;
}

bool trainer_parse(const char *fen, Position *position) {
    Error error;
    Words words = words_split(fen);
    bool ok = position_parse(position, words, &error);
    free(words.at);
    return ok;
}

int trainer_play(const char *fen, const GamePlan *plan, Sample samples[MOST_SAMPLES]) {
    Position start;
    return trainer_parse(fen, &start) ? selfplay_game(&start, plan, samples) : -1;
}

const int trainer_sample_bytes = sizeof(Sample);
