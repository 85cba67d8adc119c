#include "adapters/web/http.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/core/io/loop.h"
#include "adapters/core/io/socket.h"
#include "protocol/base/text.h"
#include "protocol/os/descriptor.h"
#include "protocol/os/memory_stream.h"

enum { LARGEST_HEADERS = 16 << 10, SILENCE_SECONDS = 90, REST_MS = 100 };

static struct evhttp *server;
static Timer resting; // while it takes no new connections

static const char *header(Http *http, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(http), name);
}

static void add_headers(Http *http, const char *type) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(http);
    evhttp_add_header(headers, "Content-Type", type);
    evhttp_add_header(headers, "Cache-Control", "no-store");
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Referrer-Policy", "same-origin");
    evhttp_add_header(headers, "Content-Security-Policy",
                      "default-src 'self'; base-uri 'none'; frame-ancestors 'none'");
}

void reply_bytes(Http *http, int status, const char *type, const void *bytes, size_t size) {
    add_headers(http, type);
    evbuffer_add(evhttp_request_get_output_buffer(http), bytes, size);
    evhttp_send_reply(http, status, status == HTTP_OK ? "OK" : "Refused", NULL);
}

void stream_start(Http *http) {
    add_headers(http, "application/x-ndjson");
    evhttp_send_reply_start(http, HTTP_OK, "OK");
}

void stream_send(Http *http, const char *line) {
    struct evbuffer *buffer = must_exist(evbuffer_new());
    evbuffer_add(buffer, line, strlen(line));
    evhttp_send_reply_chunk(http, buffer);
    evbuffer_free(buffer);
}

void stream_end(Http *http) {
    evhttp_send_reply_end(http);
}

static void on_close(struct evhttp_connection *connection, void *context) {
    (void)connection;
    HangUp *hang_up = context;
    // libevent detaches an unanswered request from its lost connection, and leaves it to us.
    if (!evhttp_request_get_connection(hang_up->http))
        evhttp_request_free(hang_up->http);
    hang_up->ring(hang_up->context);
}

void on_hang_up(Http *http, HangUp *hang_up) {
    evhttp_connection_set_closecb(evhttp_request_get_connection(http), hang_up ? on_close : NULL,
                                  hang_up);
}

const char *query_text(const Request *request, const char *name) {
    const char *text = evhttp_find_header(request->query, name);
    return text ? text : "";
}

FILE *request_open_body(const Request *request) {
    struct evbuffer *input = evhttp_request_get_input_buffer(request->http);
    size_t size = evbuffer_get_length(input);
    return size ? memory_reader((char *)evbuffer_pullup(input, -1), size) : NULL;
}

const char *bearer_token(Http *http) {
    const char *value = header(http, "Authorization");
    const char *token = value ? text_after(value, "Bearer ") : NULL;
    return token ? token : "";
}

// Against DNS rebinding: another site can point its own name at this machine, but it cannot be
// served from a bare address or from localhost. The port may differ, as it does through a tunnel.
static bool is_our_host(const ServerSetup *setup, const char *host) {
    bool bracketed = *host == '[';
    char *name =
        must_exist(strndup(host + bracketed, strcspn(host + bracketed, bracketed ? "]" : ":")));
    uint32_t address[4];
    Words names = setup->names;
    bool ours = evutil_inet_pton(bracketed ? AF_INET6 : AF_INET, name, address) == 1 ||
                text_same_name(name, "localhost") || text_same_name(name, setup->host) ||
                names_find(NAMES_OF(names.at, names.count), name) >= 0;
    free(name);
    return ours;
}

static bool is_same_origin(const char *origin, const char *host) {
    const char *rest = text_after(origin, "http://");
    rest = rest ? rest : text_after(origin, "https://");
    return rest && text_same_name(rest, host);
}

// Refuses the request, and returns NULL, unless its body is a small JSON object or an upload. No
// form on another site can send either type.
static json_t *read_body(Http *http, bool is_upload) {
    const char *wanted = is_upload ? "application/octet-stream" : "application/json";
    struct evbuffer *input = evhttp_request_get_input_buffer(http);
    size_t size = evbuffer_get_length(input);
    const char *type = header(http, "Content-Type");
    if (size > LARGEST_BODY && !is_upload) {
        refuse(http, HTTP_ENTITYTOOLARGE, "a request may hold at most %d KB", LARGEST_BODY >> 10);
        return NULL;
    }
    if (!type || strncasecmp(type, wanted, strlen(wanted)) != 0) {
        refuse(http, HTTP_WRONG_TYPE, "the body must be %s", wanted);
        return NULL;
    }
    json_t *body =
        is_upload ? json_object() : json_loadb((char *)evbuffer_pullup(input, -1), size, 0, NULL);
    if (json_is_object(body))
        return body;
    refuse(http, HTTP_BADREQUEST, "the body must be a JSON object");
    json_decref(body);
    return NULL;
}

static void on_request(Http *http, void *context) {
    const ServerSetup *setup = context;
    const char *host = header(http, "Host"), *origin = header(http, "Origin");
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(http);
    const char *path = evhttp_uri_get_path(uri), *query = evhttp_uri_get_query(uri);
    Request request = {http, path ? path : "", &(struct evkeyvalq){0}};
    evhttp_parse_query_str(query ? query : "", request.query);
    if (!host || !is_our_host(setup, host))
        refuse(http, HTTP_FORBIDDEN, "the Host '%.100s' is not allowed; see --allow-host",
               host ? host : "");
    else if (origin && !is_same_origin(origin, host))
        refuse(http, HTTP_FORBIDDEN, "the Origin '%.100s' is another site", origin);
    else if (evhttp_request_get_command(http) == EVHTTP_REQ_GET ||
             (request.body = read_body(http, text_equal(request.path, setup->upload_path))))
        setup->on_request(setup->context, &request);
    evhttp_clear_headers(request.query);
    json_decref(request.body);
}

static void accept_again(void *listener) {
    evconnlistener_enable(listener);
}

// Out of descriptors, accept would fail again at once, and spin.
static void on_accept_error(struct evconnlistener *listener, void *context) {
    (void)context;
    evconnlistener_disable(listener);
    timer_set(&resting, REST_MS);
}

static void stay_quiet(int severity, const char *message) {
    (void)severity, (void)message;
}

int server_open(const ServerSetup *setup, Error *error) {
    server = must_exist(evhttp_new(loop_main()));
    evhttp_set_allowed_methods(server, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_headers_size(server, LARGEST_HEADERS);
    evhttp_set_max_body_size(server, LARGEST_UPLOAD);
    evhttp_set_timeout(server, SILENCE_SECONDS);
    evhttp_set_gencb(server, on_request, (void *)setup);
    event_set_log_callback(stay_quiet);
    EVUTIL_SET_SOCKET_ERROR(0);
    struct evhttp_bound_socket *bound =
        evhttp_bind_socket_with_handle(server, setup->host, (uint16_t)setup->port);
    if (!bound) {
        error_set(error, "cannot listen on %.200s:%d: %s", setup->host, setup->port,
                  EVUTIL_SOCKET_ERROR() ? socket_problem() : "no such host");
        evhttp_free(server);
        return 0;
    }
    struct evconnlistener *listener = evhttp_bound_socket_get_listener(bound);
    timer_init(&resting, loop_main(), accept_again, listener);
    evconnlistener_set_error_cb(listener, on_accept_error);
    socket_send_at_once(evconnlistener_get_fd(listener));
    return socket_port(evconnlistener_get_fd(listener));
}

void server_close(void) {
    timer_free(&resting);
    evhttp_free(server);
}
