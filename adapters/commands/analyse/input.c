#include "adapters/commands/analyse/input.h"

#include <event2/event.h>
#include <math.h>
#include <string.h>

#include "adapters/core/game/line.h"
#include "adapters/core/io/loop.h"
#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/records/game_format.h"
#include "protocol/os/descriptor.h"
#include "protocol/os/memory_stream.h"
#include "protocol/os/path.h"

// A game's own rules lie over those of the command line.
static void adopt_rules(Input *input, const Pairs *own) {
    Pairs rules = {0};
    pairs_set_all(&rules, &input->settings->rules);
    pairs_set_all(&rules, own);
    if (!input->referee || pairs_hash(0, &rules) != pairs_hash(0, &input->rules)) {
        input->stopped = !queue_change_rules(input->queue, &rules);
        referee_free(input->referee);
        pairs_replace(&input->rules, &rules);
        input->referee = referee_new(loop_main(), input->settings->referee, &input->rules);
    }
    pairs_clear(&rules);
}

static bool replay(Referee *referee, const GameLine *line, AnalysisJob *game, Error *error) {
    const Situation *situation = referee_situation(referee);
    if (!await(referee_set(referee, line->start, (Words){0}), error) ||
        !await(referee_set(referee, situation->fen, (Words){0}), error))
        return false;
    job_add_position(game, situation);
    for (size_t i = 0; i < line->moves.count; i++) {
        if (!await(referee_play(referee, line->moves.at[i]), error))
            return fail(error, "move %zu: %s", i + 1, error->text);
        job_add_position(game, situation);
    }
    return true;
}

static bool read_game(Input *input, const FoundGame *found, const GameLine *line, AnalysisJob *game,
                      Error *error) {
    if (!replay(input->referee, line, game, error))
        return false;
    game->sides = words_copy(referee_situation(input->referee)->sides);
    game->record = json_copy(found->record);
    json_object_set_new(game->record, "start", json_text(game->start));
    json_object_set_new(game->record, "moves", json_words(game->moves));
    return true;
}

static bool read_position(Input *input, const FoundGame *found, GameLine *line, AnalysisJob *job,
                          Error *error) {
    const Situation *situation = referee_situation(input->referee);
    if (!position_from_text(input->referee, line->game, NULL, found->text, error))
        return false;
    if (!input->lines_are_games) {
        job_add_position(job, situation);
        return answers_read(found->text, situation, &job->best, error);
    }
    line_set_start(line, situation->start);
    words_clear(&line->moves);
    line->moves = words_copy(situation->moves);
    return read_game(input, found, line, job, error);
}

static bool read_job(Input *input, const FoundGame *found, AnalysisJob *job, Error *error) {
    if (found->problem)
        return fail(error, "%s", found->problem);
    if (!found->text && !json_object_get(found->record, "moves"))
        return fail(error, "not a game record: it has no 'moves'");
    // Of a position, only the game and the rules are taken from here. Its own text gives the rest.
    if (found->text) {
        json_object_del(found->record, "start");
        json_object_del(found->record, "moves");
    }
    GameLine line;
    bool ok = line_read(&line, found->record, input->settings->rule_names, error) &&
              (text_same_name(line.game, input->settings->game) ||
               fail(error, "this is a game of %s, not of %s", line.game, input->settings->game));
    if (ok)
        adopt_rules(input, &line.rules);
    ok = ok && (found->text ? read_position(input, found, &line, job, error)
                            : read_game(input, found, &line, job, error));
    if (ok)
        job->scale = referee_situation(input->referee)->scale;
    line_free(&line);
    return ok;
}

// A board may start with '#', so only a line that is no position can be a comment.
static bool is_comment(const char *text) {
    return text && text[0] == '#' && text[strcspn(text, " /")] != '/';
}

PRINTF_LIKE(2) static void skip(Input *input, const char *format, ...) {
    Error problem;
    ERROR_FROM_ARGUMENTS(&problem, format);
    input->skipped++;
    status_line_erase();
    complain(&input->settings->line, &problem, STATUS_FAILED);
}

static bool on_game(void *context, const FoundGame *found, Error *error) {
    Input *input = context;
    AnalysisJob job = {.place = text_format("%s:%d", input->name, found->line)};
    if (found->warning) {
        status_line_erase();
        print_warning("%s: %s", job.place, found->warning);
    }
    if (read_job(input, found, &job, error))
        input->stopped = !queue_add(input->queue, &job);
    else if (!loop_interrupted() && !is_comment(found->text))
        skip(input, "%s: %s", job.place, error->text);
    job_free(&job);
    return !input->stopped && !loop_interrupted();
}

static void on_readable(evutil_socket_t descriptor, short what, void *readable) {
    (void)descriptor, (void)what;
    *(bool *)readable = true;
}

// The engines go on while a pipe or a terminal has nothing for us. -1 is a descriptor that has
// ended.
static FILE *work_until_more(void *context) {
    int *descriptor = context;
    if (*descriptor < 0)
        return NULL;
    bool readable = false;
    struct event *event =
        must_exist(event_new(loop_main(), *descriptor, EV_READ, on_readable, &readable));
    event_add(event, NULL);
    loop_until(loop_main(), &readable, INFINITY);
    event_free(event);
    char bytes[16384];
    size_t size = sizeof bytes;
    if (readable && descriptor_read(*descriptor, bytes, &size))
        return memory_reader(bytes, size);
    *descriptor = -1;
    return NULL;
}

static bool read_games(Input *input, TextFile *file, bool is_stream, Error *error) {
    if (!is_stream)
        return games_read(file, input->settings->game, on_game, input, error);
    int descriptor = descriptor_of(file->in);
    TextFile parts = textfile_of(memory_reader("", 0));
    parts.next_part = work_until_more;
    parts.context = &descriptor;
    bool whole = games_read(&parts, input->settings->game, on_game, input, error);
    textfile_close(&parts);
    return whole;
}

bool input_read_file(Input *input, const char *path) {
    TextFile file;
    Error error;
    input->name = text_equal(path, "-") ? "standard input" : path;
    if (!textfile_open(&file, path, &error)) {
        skip(input, "%s", error.text);
        return true;
    }
    bool whole =
        read_games(input, &file, file.in == stdin || path_kind(path) == PATH_DEVICE, &error);
    textfile_close(&file);
    input->stopped |= loop_interrupted() != 0;
    if (!whole && !input->stopped)
        skip(input, "%s: %s", input->name, error.text);
    return !input->stopped;
}

void input_close(Input *input) {
    referee_free(input->referee);
    pairs_clear(&input->rules);
}
