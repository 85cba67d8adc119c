// /api/records: the record files named on the command line, followed as they grow.
#pragma once

#include "adapters/web/http.h"

// A file that does not exist yet is waited for.
bool shelf_open(Words paths, Error *error);
void shelf_close(void);

json_t *shelf_names(void);

// `?file=F` gives the standings and the last games, or those before `&before=N`.
// `?file=F&game=N` gives one record. Files and games count from 0.
void shelf_request(const Request *request);
