#include "adapters/core/sim/viewer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/text.h"

// Besides the board, a frame has an empty line above and a caption below.
enum { FRAME_MARGIN = 2 };

static int count_rows(const char *fen) {
    int rows = 1;
    for (; *fen; fen++)
        rows += *fen == '/';
    return rows;
}

// A frame can be drawn over only if none of it has scrolled away or wrapped.
static bool fits_terminal(const char *fen) {
    struct winsize screen;
    const char *terminal = getenv("TERM");
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &screen) != 0 ||
        (terminal && text_equal(terminal, "dumb")))
        return false;
    return screen.ws_row == 0 || (count_rows(fen) + FRAME_MARGIN < screen.ws_row &&
                                  2 * strcspn(fen, "/ ") + 1 < screen.ws_col);
}

void viewer_begin(Viewer *viewer, const Situation *situation, bool with_person) {
    viewer->height = 0;
    viewer->animated = viewer->delay > 0 && viewer->detail == SHOW_STEPS && !with_person &&
                       fits_terminal(situation->fen);
}

static void draw_frame(Viewer *viewer, const Situation *situation) {
    fflush(stdout);
    nanosleep(&(struct timespec){viewer->delay / 1000, viewer->delay % 1000 * 1000000}, NULL);
    if (viewer->height > 0)
        printf("\033[%dA\033[J", viewer->height);
    style_draw(viewer->style, situation);
    viewer->height = count_rows(situation->fen) + FRAME_MARGIN;
}

void viewer_step(Viewer *viewer, const Situation *situation) {
    if (viewer->animated)
        draw_frame(viewer, situation);
    else if (viewer->detail == SHOW_BOARDS)
        style_draw(viewer->style, situation);
}

void viewer_end(Viewer *viewer, const Situation *situation) {
    if (viewer->detail != SHOW_STEPS || situation->moves.count == 0)
        return;
    if (!viewer->animated) {
        style_draw(viewer->style, situation);
        return;
    }
    fputs("Moves:", stdout);
    for (size_t i = 0; i < situation->moves.count; i++) {
        char *name = style_move_name(viewer->style, situation->moves.at[i]);
        printf(" %s", name);
        free(name);
    }
    putchar('\n');
}
