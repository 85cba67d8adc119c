// HTTP on libevent: who may ask, how much, and the forms of an answer.
#pragma once

#include <event2/http.h>
#include <jansson.h>

#include "protocol/base/words.h"

#ifndef HTTP_FORBIDDEN // libevent has it from 2.2
#define HTTP_FORBIDDEN 403
#endif

enum { HTTP_CONFLICT = 409, HTTP_WRONG_TYPE = 415, HTTP_BUSY = 429 };
enum { LARGEST_BODY = 128 << 10, LARGEST_UPLOAD = 32 << 20 };

typedef struct evhttp_request Http;

typedef struct {
    Http *http;
    const char *path;
    struct evkeyvalq *query;
    json_t *body; // an object for a POST, empty for an upload; NULL for a GET
} Request;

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

// From the query string: a text, or ""; a whole number, or `otherwise`.
const char *query_text(const Request *request, const char *name);
int64_t query_number(const Request *request, const char *name, int64_t otherwise);

// The bytes of an upload, for the caller to close; NULL if there are none.
FILE *request_open_body(const Request *request);

// Of `Authorization: Bearer TOKEN`; "" if there is none.
const char *bearer_token(Http *http);

// Leaves `*value` alone if the object lacks the key.
bool json_read_integer(const json_t *object, const char *key, int64_t low, int64_t high,
                       int64_t *value, Error *error);

void reply_bytes(Http *http, const char *type, const void *bytes, size_t size);
void reply_json(Http *http, json_t *json); // takes the reference
PRINTF_LIKE(3) void refuse(Http *http, int status, const char *format, ...);

// An answer in pieces, each a line of JSON.
void stream_start(Http *http);
void stream_send(Http *http, const json_t *json);
