// The routes under /api. docs/contributing/web-page.md describes what each takes and gives.
#pragma once

#include "adapters/web/request.h"
#include "adapters/web/site.h"

// routes.c: serves a request that needs no room, and so no server. Returns false for any other.
bool serve_without_room(const Site *site, const Request *request);

// trace.c: the positions along a line, and the legal moves at its end; and a game as SGF.
void serve_trace(const Site *site, const Request *request);
void serve_export(const Site *site, const Request *request);

// analysis.c: an engine's best lines, streamed while it thinks. Hanging up stops it.
void serve_analysis(const Site *site, const Request *request);

// run.c: one agent's whole run of a one-player problem.
void serve_run(const Site *site, const Request *request);

// lobby.c: starts a game; and acts in one, or waits for it to change.
void serve_new_game(const Site *site, const Request *request);
void serve_game(const Request *request);
void lobby_close(void);

// records.c: the files named on the command line, and files or texts that a page sends.
void serve_records(const Site *site, const Request *request);
void serve_import(const Site *site, const Request *request);
bool records_open(Words paths, Error *error); // the paths must last until records_close
void records_close(void);
json_t *records_names(void);
