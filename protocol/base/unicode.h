// UTF-8 text on a terminal. The user's locale makes no difference.
#pragma once

// Replaces tabs by blanks, and other control codes, direction controls and broken UTF-8 by '?'.
void text_make_printable(char *text);

// The columns that the text takes once it is printable: two for a CJK character, none for an
// accent.
int text_width(const char *text);
