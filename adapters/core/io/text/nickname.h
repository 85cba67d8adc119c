// A player's name, made safe as a file name on any system and as text on a terminal.
#pragma once

enum { NICKNAME_LENGTH = 40 }; // in bytes

// Never empty, and never starts with '.' or '-'. The caller frees it.
__attribute__((returns_nonnull)) char *nickname_clean(const char *text);
