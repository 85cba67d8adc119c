// What libedit asks of termcap, for an ANSI terminal. With this a release needs neither ncurses nor
// its database of terminals.
#pragma once

int tgetent(char *buffer, const char *terminal);
int tgetflag(const char *name);
int tgetnum(const char *name);
const char *tgetstr(const char *name, char **area);
const char *tgoto(const char *capability, int column, int row);
int tputs(const char *sequence, int lines, int (*put)(int));
