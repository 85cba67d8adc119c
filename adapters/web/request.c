#include "adapters/web/request.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/print.h"
#include "adapters/core/records/record.h"

int64_t query_number(const Request *request, const char *name, int64_t otherwise) {
    int64_t number;
    bool ok = parse_integer(query_text(request, name), name, 0, INT32_MAX, &number, &(Error){0});
    return ok ? number : otherwise;
}

bool json_read_integer(const json_t *object, const char *key, int64_t low, int64_t high,
                       int64_t *value, Error *error) {
    const json_t *json = json_object_get(object, key);
    if (!json)
        return true;
    if (!json_is_integer(json) || json_integer_value(json) < low || json_integer_value(json) > high)
        return fail(error, "%s must be a whole number from %lld to %lld", key, (long long)low,
                    (long long)high);
    *value = json_integer_value(json);
    return true;
}

static void send_json(Http *http, int status, json_t *json) {
    char *line = record_format(json);
    reply_bytes(http, status, "application/json", line, strlen(line));
    free(line);
    json_decref(json);
}

void reply_json(Http *http, json_t *json) {
    send_json(http, HTTP_OK, json);
}

void refuse(Http *http, int status, const char *format, ...) {
    Error cause;
    ERROR_FROM_ARGUMENTS(&cause, format);
    send_json(http, status, json_pack("{so}", "error", json_text(cause.text)));
}
