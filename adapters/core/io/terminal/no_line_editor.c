// In place of line_editor.c, where the terminal edits and recalls lines by itself.
#include "adapters/core/io/terminal/line_editor.h"

bool line_editor_open(OnEditedLine on_line) {
    (void)on_line;
    return false;
}

void line_editor_close(void) {
}

void line_editor_start(const char *prompt) {
    (void)prompt;
}

void line_editor_stop(void) {
}
