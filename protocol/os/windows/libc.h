// The functions of other systems' C libraries that Plywood uses and Windows lacks. The Makefile
// includes this before every file.
#pragma once

#include <stddef.h>

char *strsep(char **rest, const char *separators);
char *strndup(const char *text, size_t most);
char *stpcpy(char *to, const char *from);
char *strcasestr(const char *text, const char *part);

#define getc_unlocked _getc_nolock
