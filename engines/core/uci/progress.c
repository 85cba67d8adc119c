#include <math.h>

#include "engines/core/uci/commands.h"

// Progress is written each time the search has lasted twice as long, and then at even steps.
enum { FIRST_MS = 1000, LONGEST_STEP_MS = 30000 };

// A table this full, in thousandths, is losing work that the solver will have to do again.
enum { CROWDED = 950 };

void progress_write_proved(ReplyWriter *reply, const Search *search) {
    const SolverProgress *progress = &search->progress;
    if (search->callbacks.check_tables)
        search->callbacks.check_tables();
    if (search->result.lines_proved > 0) {
        reply_note(reply, "%d of the lines proved", search->result.lines_proved);
        return;
    }
    if (progress->counts_moves)
        reply_note(reply, "%d of %d moves settled", progress->settled, search->move_count);
    if (progress->has_margin)
        reply_margin(reply, progress->margin.lower, progress->margin.upper);
}

void progress_write(ReplyWriter *reply, ProgressLog *log, const Search *search, double elapsed) {
    if (elapsed - log->written_at < fmin(fmax(log->written_at, FIRST_MS), LONGEST_STEP_MS))
        return;
    const SolverProgress *progress = &search->progress;
    Info info = info_none();
    info.nodes = search->nodes;
    info.time = (int64_t)elapsed;
    info.hashfull = progress->hashfull ? progress->hashfull(search->memory) : NO_LIMIT;
    reply_info(reply, &info);
    progress_write_proved(reply, search);
    if (info.hashfull >= CROWDED && !log->asked_for_hash) {
        reply_note(reply, "the solver's table is full: more Hash would speed it up");
        log->asked_for_hash = true;
    }
    if (progress->wanted_megabytes && !log->asked_for_tables) {
        reply_note(reply, "larger tables would speed it up: the next needs a TableSize of %d",
                   progress->wanted_megabytes);
        log->asked_for_tables = true;
    }
    log->written_at = elapsed;
}
