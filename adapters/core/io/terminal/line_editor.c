#include "adapters/core/io/terminal/line_editor.h"

#include <event2/event.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "adapters/core/io/loop.h"
#include "adapters/core/io/terminal/terminal.h"
#include "protocol/base/text.h"
#include "protocol/os/descriptor.h"
#include "protocol/os/own_process.h"

enum { HISTORY_LINES = 500, SEQUENCE_MS = 50, CONTROL_D = 4, CONTROL_G = 7 };

static struct {
    EditLine *edit;
    History *history;
    struct event *key_pressed, *continued;
    OnEditedLine on_line;
    char *prompt; // NULL while no line is being edited
    bool hung_up;
} editor;

static char *give_prompt(EditLine *edit) {
    (void)edit;
    return editor.prompt;
}

// An arrow key is several bytes that start with Escape. After a lone Escape, libedit would wait for
// the rest and hold up the loop; so it gets Ctrl-G, which does nothing.
static int read_character(EditLine *edit, wchar_t *character) {
    (void)edit;
    mbstate_t state = {0};
    for (char byte; descriptor_wait(fileno(stdin), SEQUENCE_MS);) {
        size_t size = 1;
        if (!descriptor_read(fileno(stdin), &byte, &size) || size == 0) {
            editor.hung_up = true;
            return 0;
        }
        size_t status = mbrtowc(character, &byte, 1, &state);
        if (status == (size_t)-1)
            break;
        if (status != (size_t)-2)
            return 1;
    }
    *character = CONTROL_G;
    return 1;
}

// In its unbuffered mode, el_gets handles one key and returns the line so far. That is not
// terminated: what an earlier line left in the buffer may follow it.
static void on_key(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what, (void)context;
    int length;
    const char *typed = el_gets(editor.edit, &length);
    int last = typed && length > 0 ? typed[length - 1] : 0;
    bool ended = editor.hung_up || (last == CONTROL_D && length == 1);
    if (!ended && last != '\n')
        return;
    char *line = ended ? NULL : must_exist(strndup(typed, (size_t)length - 1));
    if (line && *line)
        history(editor.history, &(HistEvent){0}, H_ENTER, line);
    line_editor_stop();
    editor.on_line(line);
    free(line);
}

// After Ctrl-Z and `fg`, the terminal is in the shell's mode and the line is off the screen.
static void on_continued(evutil_socket_t number, short what, void *context) {
    (void)number, (void)what, (void)context;
    el_set(editor.edit, EL_PREP_TERM, 0);
    el_set(editor.edit, EL_PREP_TERM, 1);
    el_set(editor.edit, EL_REFRESH);
}

bool line_editor_open(OnEditedLine on_line) {
    if (!is_terminal(stdin) || !is_terminal(stdout))
        return false;
    setlocale(LC_CTYPE, "C.UTF-8"); // in the C locale, libedit drops all but ASCII
    editor.edit = must_exist(el_init("plywood", stdin, stdout, stderr));
    editor.history = must_exist(history_init());
    editor.key_pressed =
        must_exist(event_new(loop_main(), fileno(stdin), EV_READ | EV_PERSIST, on_key, NULL));
    editor.continued =
        must_exist(evsignal_new(loop_main(), signal_number(ON_CONTINUE), on_continued, NULL));
    editor.on_line = on_line;
    history(editor.history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    history(editor.history, &(HistEvent){0}, H_SETUNIQUE, 1);
    el_set(editor.edit, EL_EDITOR, "emacs");
    el_set(editor.edit, EL_HIST, history, editor.history);
    el_set(editor.edit, EL_PROMPT, give_prompt);
    el_wset(editor.edit, EL_GETCFN, read_character);
    el_set(editor.edit, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    el_set(editor.edit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    return true;
}

void line_editor_start(const char *prompt) {
    line_editor_stop();
    editor.prompt = text_copy(prompt);
    el_set(editor.edit, EL_UNBUFFERED, 1);
    event_add(editor.key_pressed, NULL);
    event_add(editor.continued, NULL);
}

void line_editor_stop(void) {
    if (!editor.prompt)
        return;
    el_set(editor.edit, EL_UNBUFFERED, 0);
    event_del(editor.key_pressed);
    event_del(editor.continued);
    free(editor.prompt);
    editor.prompt = NULL;
}

void line_editor_close(void) {
    line_editor_stop();
    el_end(editor.edit);
    history_end(editor.history);
    event_free(editor.key_pressed);
    event_free(editor.continued);
}
