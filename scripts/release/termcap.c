#include "termcap.h"

#include <stdio.h>
#include <string.h>

static const char *const CAPABILITIES[][2] = {
    {"bl", "\a"},       {"cd", "\033[J"},   {"ce", "\033[K"},  {"cl", "\033[H\033[2J"},
    {"ho", "\033[H"},   {"nd", "\033[C"},   {"up", "\033[A"},  {"LE", "\033[%dD"},
    {"RI", "\033[%dC"}, {"UP", "\033[%dA"}, {"kD", "\033[3~"}, {"kh", "\033[1~"},
    {"@7", "\033[4~"},
};

static int is_dumb;

int tgetent(char *buffer, const char *terminal) {
    (void)buffer;
    is_dumb = strcmp(terminal, "dumb") == 0;
    return 1;
}

// The cursor wraps at the margin, but only when the next character comes.
int tgetflag(const char *name) {
    return strcmp(name, "am") == 0 || (!is_dumb && strcmp(name, "xn") == 0);
}

// libedit asks the terminal itself for its size.
int tgetnum(const char *name) {
    (void)name;
    return -1;
}

const char *tgetstr(const char *name, char **area) {
    (void)area;
    for (size_t i = 0; !is_dumb && i < sizeof CAPABILITIES / sizeof *CAPABILITIES; i++)
        if (strcmp(name, CAPABILITIES[i][0]) == 0)
            return CAPABILITIES[i][1];
    return NULL;
}

const char *tgoto(const char *capability, int column, int row) {
    static char sequence[32];
    (void)column;
    snprintf(sequence, sizeof sequence, capability, row);
    return sequence;
}

int tputs(const char *sequence, int lines, int (*put)(int)) {
    (void)lines;
    while (*sequence)
        put(*sequence++);
    return 0;
}
