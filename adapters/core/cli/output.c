#include "adapters/core/cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "adapters/core/io/files/output_file.h"
#include "protocol/base/text.h"
#include "protocol/client/channel.h"

static const Purpose LOG = {"a log", .grows = true, "^[0-9]+[.][0-9]{3} [^\n]* [<>#] "};

static Error log_name;

bool log_flag_takes(const char *word, size_t place) {
    (void)place;
    static const char *const KEYS[] = {
        "file=", "append=", "compress=", "engine=", "realtime=", "level="};
    for (size_t i = 0; i < COUNT(KEYS); i++)
        if (text_after(word, KEYS[i]))
            return true;
    return false;
}

// The log always has every line, written at once. That is all that `level`, `engine` and
// `realtime` can ask for.
bool log_flag(void *target, const char *word, const char *origin, Error *error) {
    (void)origin;
    LogSettings *settings = target;
    const char *value = log_flag_takes(word, 0) ? strchr(word, '=') + 1 : word;
    bool compress = false;
    if (text_after(word, "append="))
        return parse_boolean(value, "append", &settings->append, error);
    if (text_after(word, "compress="))
        return parse_boolean(value, "compress", &compress, error) &&
               (!compress || fail(error, "log cannot compress; give it a pipe to gzip instead"));
    if (value == word || text_after(word, "file="))
        settings->path = words_append(settings->texts, value);
    else if (!settings->path)
        settings->path = "";
    return true;
}

bool log_open(const LogSettings *settings, Error *error) {
    if (!settings->path)
        return true;
    if (!*settings->path)
        return fail(error, "log needs a file");
    FILE *log = output_open(settings->path, &LOG, settings->append, error);
    error_set(&log_name, "%s", settings->path);
    channel_log_to(log);
    return log != NULL;
}

// A stream remembers that an earlier write failed, but not why.
static const char *output_problem(void) {
    if (fflush(stdout) != 0)
        return strerror(errno);
    return ferror(stdout) ? "some of it could not be written" : NULL;
}

int output_finish(int status) {
    const char *problem = status == STATUS_OK ? output_problem() : NULL;
    if (problem)
        fprintf(stderr, "plywood: standard output: %s\n", problem);
    if (channel_log_error())
        fprintf(stderr, "plywood: %s: %s\n", log_name.text, strerror(channel_log_error()));
    return status == STATUS_OK && (problem || channel_log_error()) ? STATUS_FAILED : status;
}
