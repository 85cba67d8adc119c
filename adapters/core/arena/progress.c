#include "adapters/core/arena/progress.h"

#include <inttypes.h>

#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/io/terminal/terminal.h"
#include "protocol/os/standard_streams.h"

enum { BAR_WIDTH = 30, REDRAW_MS = 100, OTHER_LINES = 6 };

static void draw_bar(const Progress *progress) {
    int64_t done = progress->standings->games, done_now = done - progress->done_before;
    int filled = (int)(BAR_WIDTH * min64(done, progress->total) / max64(progress->total, 1));
    putchar('[');
    for (int i = 0; i < BAR_WIDTH; i++)
        putchar(i < filled ? '#' : '-');
    printf("] %" PRId64 "/%" PRId64 " games", done, progress->total);
    if (done_now > 0) {
        double per_game = (now_ms() - progress->started_at) / 1000 / (double)done_now;
        int64_t left = (int64_t)(per_game * (double)max64(progress->total - done, 0));
        printf(", %" PRId64 ":%02d:%02d left", left / 3600, (int)(left / 60 % 60),
               (int)(left % 60));
    }
    putchar('\n');
}

static int terminal_height(void) {
    int rows = terminal_size().rows;
    return rows > 0 ? rows : 24;
}

// Wrapping is off while it draws, or the lines could not be counted to erase them.
static void draw(Progress *progress) {
    const Standings *standings = progress->standings;
    progress_erase(progress);
    fputs("\033[?7l", stdout);
    int lines =
        1 + standings_write_table(stdout, standings, max(terminal_height() - OTHER_LINES, 2));
    if (standings->names.count == 2 && lines++)
        standings_write_score_line(stdout, standings, 0, 1);
    if (progress->status[0] && lines++)
        puts(progress->status);
    draw_bar(progress);
    fputs("\033[?7h", stdout);
    progress->lines_drawn = lines;
    progress->drawn_at = now_ms();
}

Progress progress_start(const Standings *standings, int64_t total, const char *status) {
    Progress progress = {standings,           total,    standings->games,   status,
                         is_terminal(stdout), now_ms(), .score_interval = 1};
    if (progress.live)
        draw(&progress);
    fflush(stdout);
    return progress;
}

static void write_game_line(const Record *record) {
    printf("Finished game %" PRId64 " (%s vs %s): %s {%s%s%s}\n", record->index + 1,
           record->names[0], record->names[1], record_score(record), REASON_NAMES[record->reason],
           *record->detail ? ": " : "", record->detail);
}

static void write_score_line(const Progress *progress, const Record *record) {
    int p1 = words_index(progress->standings->names, record->names[0]);
    int p2 = words_index(progress->standings->names, record->names[1]);
    standings_write_score_line(stdout, progress->standings, min(p1, p2), max(p1, p2));
}

static bool is_due(const Progress *progress, int64_t interval) {
    return interval > 0 && progress->standings->games % interval == 0;
}

static void write_interim_results(const Progress *progress, const Record *record) {
    const Standings *standings = progress->standings;
    if (is_due(progress, progress->score_interval)) {
        write_score_line(progress, record);
        if (progress->status[0])
            puts(progress->status);
    }
    if (is_due(progress, progress->rating_interval) && standings->names.count == 2)
        standings_write_elo(stdout, standings);
    else if (is_due(progress, progress->rating_interval))
        standings_write_table(stdout, standings, MOST_PLAYERS);
}

// On a terminal only a forfeit gets a line of its own, which stays above the standings.
void progress_game(Progress *progress, const Record *record) {
    if (!progress->live || *record->detail) {
        progress_erase(progress);
        write_game_line(record);
    }
    if (!progress->live)
        write_interim_results(progress, record);
    else if (progress->lines_drawn == 0 || now_ms() - progress->drawn_at >= REDRAW_MS)
        draw(progress);
    fflush(stdout);
}

void progress_erase(Progress *progress) {
    if (progress->lines_drawn > 0)
        printf("\r\033[%dA\033[J", progress->lines_drawn);
    progress->lines_drawn = 0;
}
