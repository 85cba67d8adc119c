// A request to a route, and the forms of an answer. It comes through http.c, or, in a site without
// a server, through wasm/calls.c.
#pragma once

#include <jansson.h>

#include "protocol/base/words.h"

// These are spelled as libevent spells them.
#define HTTP_OK 200
#define HTTP_BADREQUEST 400
#define HTTP_FORBIDDEN 403
#define HTTP_NOTFOUND 404
#define HTTP_SERVUNAVAIL 503

enum { HTTP_CONFLICT = 409, HTTP_WRONG_TYPE = 415, HTTP_BUSY = 429 };
enum { LARGEST_BODY = 128 << 10, LARGEST_UPLOAD = 32 << 20 };

typedef struct evhttp_request Http;

typedef struct {
    Http *http;
    const char *path;
    void *query;  // for query_text
    json_t *body; // an object for a POST, empty for an upload; NULL for a GET
} Request;

// From the query string: a whole number, or `otherwise`.
int64_t query_number(const Request *request, const char *name, int64_t otherwise);

// Leaves `*value` alone if the object lacks the key.
bool json_read_integer(const json_t *object, const char *key, int64_t low, int64_t high,
                       int64_t *value, Error *error);

void reply_json(Http *http, json_t *json); // takes the reference
PRINTF_LIKE(3) void refuse(Http *http, int status, const char *format, ...);

// The rest is supplied by what carries the request.

// From the query string: a text, or "".
const char *query_text(const Request *request, const char *name);

// The bytes of an upload, for the caller to close; NULL if there are none.
FILE *request_open_body(const Request *request);

void reply_bytes(Http *http, int status, const char *type, const void *bytes, size_t size);

// An answer in pieces.
void stream_start(Http *http);
void stream_send(Http *http, const char *line);
void stream_end(Http *http);

// What to call if the client goes before it has its answer. The request is then gone too.
typedef struct {
    Http *http;
    void (*ring)(void *context);
    void *context;
} HangUp;

// It must stay where it is until it rings, or is replaced by NULL.
void on_hang_up(Http *http, HangUp *hang_up);
