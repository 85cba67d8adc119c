#include "engines/core/train/trainer.h"

#include "engines/core/uci/options.h"
#include "protocol/base/text.h"

_Thread_local Error failure;

const int trainer_sample_bytes = sizeof(Sample);

const char *trainer_error(void) {
    return failure.text;
}

// Options may be set only while no game is in progress.
int trainer_set_rule(const char *name, const char *value) {
    for (size_t i = 0; i < GAME.option_count; i++)
        if (GAME.options[i].is_rule && text_same_name(GAME.options[i].name, name))
            return settings_set(name, value, &failure) ? 0 : FAILED;
    error_set(&failure, "%s has no rule '%.60s'", GAME.name, name);
    return FAILED;
}

int trainer_use_net(const char *path) {
    return settings_set("EvalFile", path, &failure) ? 0 : FAILED;
}

bool trainer_parse(const char *fen, Position *position) {
    Words words = words_split(fen);
    bool ok = position_parse(position, words, &failure);
    free(words.at);
    return ok || fail(&failure, "the game cannot read its own fen '%.200s': %s", fen, failure.text);
}

// With no sample, it writes the start position.
int trainer_write_fen(const Sample *sample, char fen[FEN_SIZE]) {
    Position start = {0};
    if (!sample && !position_start(&start, &failure))
        return FAILED;
    if (!sample && is_solo_problem(&start)) {
        error_set(&failure, "these rules give a problem for one player");
        return FAILED;
    }
    FILE *out = must_exist(fmemopen(fen, FEN_SIZE - 1, "w"));
    if (sample)
        SAMPLE_WRITE_FEN(out, sample);
    else
        position_write(out, &start);
    fclose(out);
    return 0;
}

int trainer_play(const GamePlan *plan, Sample samples[MOST_SAMPLES]) {
    Position start = {0};
    return trainer_parse(plan->fen, &start) ? selfplay_game(&start, plan, samples) : FAILED;
}
