// Standings as text, and the pieces that the other forms of a report share with it.
#pragma once

#include "adapters/core/arena/stats/standings.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_table.h"

// A number, or "inf", "-inf" or "n/a".
ShortText figure(double number, int decimals);

// The 95% error of an Elo; after a one-sided result its one finite bound, such as ">166.2".
ShortText error_figure(const Estimate *estimate);

// Such as "2 time, 1 crash", or "".
ShortText forfeits_figure(const Tally *tally);

// The cells for games, wins, losses and draws.
void tally_add_cells(TextTable *table, const Tally *tally);

// A grid; or, for a large field in which few have met, a list for each player.
TextTable standings_crosstable(const Standings *standings, const Row *rows);

// Says so if nearly every pair of games was split, which tells nothing about the players; else "".
ShortText standings_split_note(const Standings *standings);

// `Score of A vs B: W - L - D [ratio] N`
void standings_write_score_line(FILE *out, const Standings *standings, int a, int b);

// The heading and the first `most` rows. Returns how many lines it wrote.
int standings_write_table(FILE *out, const Standings *standings, int most);

void standings_write_text(FILE *out, const Standings *standings);

// The lines `Elo:` and `Ptnml`, for a match of two players.
void standings_write_elo(FILE *out, const Standings *standings);
