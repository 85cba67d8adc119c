// Standings as text, CSV, JSON or a web page. In each, a name is only ever text.
#pragma once

#include <stdio.h>

#include "adapters/arena/standings.h"

// `Score of A vs B: W - L - D [ratio] N`
void standings_write_score_line(FILE *out, const Standings *standings, int a, int b);

// The heading and the first `most` rows. Returns how many lines it wrote.
int standings_write_table(FILE *out, const Standings *standings, int most);

void standings_write_text(FILE *out, const Standings *standings);
void standings_write_csv(FILE *out, const Standings *standings);
void standings_write_json(FILE *out, const Standings *standings);
void standings_write_html(FILE *out, const Standings *standings); // needs no other file or script
