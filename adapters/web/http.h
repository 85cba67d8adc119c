// HTTP on libevent: who may ask, and how much.
#pragma once

#include "adapters/web/request.h"

typedef struct {
    const char *host;
    int port;
    Words names; // that browsers may use for this machine, besides localhost and addresses
    const char *upload_path; // the one that takes a file, and not JSON
    void *context;
    void (*on_request)(void *context, const Request *request); // only those that pass the checks
} ServerSetup;

// There is one server. Returns its port, or 0. The setup must outlive it.
int server_open(const ServerSetup *setup, Error *error);
void server_close(void);

// Of `Authorization: Bearer TOKEN`; "" if there is none.
const char *bearer_token(Http *http);
