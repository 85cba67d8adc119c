#include "protocol/client/driver.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

enum { MOST_OPTIONS = 512 };

#define queue(driver, ...) channel_queue(process_input((driver)->process), __VA_ARGS__)

// What follows the words of `prefix` in the line, whatever blanks separate them; or NULL.
static const char *after_words(const char *line, const char *prefix) {
    for (size_t length; *prefix; prefix += length + (prefix[length] == ' ')) {
        line += strspn(line, " \t");
        if (*line != *prefix) // most tries end here, which saves measuring the words
            return NULL;
        length = strcspn(prefix, " ");
        if (strcspn(line, " \t\r") != length || strncmp(line, prefix, length) != 0)
            return NULL;
        line += length;
    }
    return line + strspn(line, " \t");
}

// In the order in which they are tried.
static const struct {
    const char *prefix[2]; // by dialect; the second only if it differs
    ReplyKind kind;
} FORMS[] = {{{"response"}, REPLY_RESPONSE},
             {{"bestmove"}, REPLY_BESTMOVE},
             {{"info string error:"}, REPLY_REFUSAL},
             {{"info string solved"}, REPLY_SOLVED},
             {{"info string unsolved"}, REPLY_SOLVED},
             {{"info string"}, REPLY_NOTE},
             {{"info"}, REPLY_INFO},
             {{"readyok"}, REPLY_READY},
             {{"id"}, REPLY_ID},
             {{"option"}, REPLY_OPTION},
             {{"ugiok", "uciok"}, REPLY_HANDSHAKEN},
             {{"Nodes searched:"}, REPLY_PERFT},
             {{""}, REPLY_OTHER}};

static const char *prefix_of(size_t form, Dialect dialect) {
    return FORMS[form].prefix[FORMS[form].prefix[dialect] ? dialect : DIALECT_UGI];
}

const char *reply_name(ReplyKind kind, Dialect dialect) {
    for (size_t i = 0; i < COUNT(FORMS); i++)
        if (FORMS[i].kind == kind)
            return prefix_of(i, dialect);
    return "reply";
}

Reply reply_parse(const char *line, Dialect dialect) {
    Reply reply = {.line = line, .info = info_none()};
    for (size_t i = 0; !reply.text; i++) {
        reply.kind = FORMS[i].kind;
        reply.text = after_words(line, prefix_of(i, dialect));
    }
    reply.words = words_split(reply.text);
    reply.word = reply.words.count ? reply.words.at[0] : "";
    if (reply.kind == REPLY_BESTMOVE && text_equal(reply.word, "(none)")) // UCI's spelling
        reply.word = "none";
    if (reply.kind == REPLY_INFO)
        info_parse(reply.words, dialect, &reply.info);
    return reply;
}

void reply_free(Reply *reply) {
    free(reply->words.at);
}

static const char *keep_line(Driver *driver, const char *line) {
    reply_free(&driver->reply);
    free(driver->line);
    return driver->line = text_copy(line);
}

static void remember_option(Driver *driver, Words words) {
    Option option;
    if (driver->option_count < MOST_OPTIONS && option_parse(words, &option))
        ARRAY_PUSH(driver->options, driver->option_count) = option;
}

static bool is_bound(const Reply *reply) {
    return words_index(reply->words, "lowerbound") >= 0 ||
           words_index(reply->words, "upperbound") >= 0;
}

// An `info` line may give only some figures, so it is laid over the earlier ones.
static void add_to_report(SearchReport *report, const Reply *reply, Dialect dialect) {
    if (reply->kind == REPLY_SOLVED)
        snprintf(report->verdict, sizeof report->verdict, "%s", reply->text);
    if (reply->kind == REPLY_REFUSAL && !report->refusal.text[0])
        error_set(&report->refusal, "%s", reply->text);
    if (reply->kind != REPLY_INFO || reply->info.multipv > 1)
        return;
    Info before = report->info;
    info_parse(reply->words, dialect, &report->info);
    if (is_bound(reply)) { // the last exact score stands, with its depth
        report->info.score_kind = before.score_kind;
        report->info.score = before.score;
        report->info.depth = before.score_kind == SCORE_ABSENT ? report->info.depth : before.depth;
    }
    report->info.pv = (Words){0};
    if (reply->info.pv.count > 0) {
        free(report->pv);
        report->pv = words_join(reply->info.pv);
    }
}

static void clear_report(SearchReport *report) {
    free(report->pv);
    *report = (SearchReport){info_none(), text_copy("")};
}

static void on_line(void *context, char *line) {
    Driver *driver = context;
    Reply *reply = &driver->reply;
    *reply = reply_parse(keep_line(driver, line), driver->dialect);
    if (reply->kind == REPLY_OPTION)
        remember_option(driver, reply->words);
    add_to_report(&driver->report, reply, driver->dialect);
    driver->on_reply(driver->context, reply);
}

static void on_end(void *context, const char *how) {
    Driver *driver = context;
    how = keep_line(driver, how);
    driver->reply = (Reply){REPLY_GONE, how, how, .word = ""};
    driver->on_reply(driver->context, &driver->reply);
}

Driver *driver_start(Dialect dialect,
                     Process *(*launch)(void *context, ProcessSetup setup, Error *error),
                     OnReply on_reply, void *context, Error *error) {
    Driver *driver = allocate(1, sizeof *driver);
    *driver = (Driver){.dialect = dialect, .on_reply = on_reply, .context = context};
    driver->process = launch(context, (ProcessSetup){NULL, driver, on_line, on_end}, error);
    if (!driver->process) {
        free(driver);
        return NULL;
    }
    driver->go_line = memory_stream_open();
    clear_report(&driver->report);
    driver_line(driver, DIALECT_NAMES[dialect]);
    return driver;
}

void driver_stop(Driver *driver, bool gently) {
    if (!driver)
        return;
    if (gently)
        driver_line(driver, "quit");
    process_stop(driver->process, gently);
    for (size_t i = 0; i < driver->option_count; i++)
        option_free(&driver->options[i]);
    free(driver->options);
    memory_stream_close(driver->go_line);
    free(driver->report.pv);
    reply_free(&driver->reply);
    free(driver->line);
    free(driver);
}

const Option *driver_option(const Driver *driver, const char *name) {
    int index = names_find(NAMES_OF(driver->options, driver->option_count), name);
    return index < 0 ? NULL : &driver->options[index];
}

// Other engines may be strict about spelling, and silent about bad values. So the value is checked
// here, and both it and the name are sent as the engine spelt them.
bool driver_set_option(Driver *driver, const char *name, const char *value, Error *error) {
    int index =
        names_choose(NAMES_OF(driver->options, driver->option_count), name, "option", error);
    int64_t parsed;
    if (index < 0 || !option_parse_value(&driver->options[index], value, &parsed, error))
        return false;
    const Option *option = &driver->options[index];
    if (option->type == OPTION_CHECK)
        value = parsed ? "true" : "false";
    else if (option->type == OPTION_COMBO)
        value = option->choices.at[parsed];
    if (option->type != OPTION_BUTTON)
        queue(driver, "setoption name %s value %s", option->name, value);
    else if (parsed)
        queue(driver, "setoption name %s", option->name);
    return true;
}

void driver_set_number(Driver *driver, const char *name, int64_t value) {
    char text[24];
    Error ignored;
    snprintf(text, sizeof text, "%lld", (long long)value);
    driver_set_option(driver, name, text, &ignored);
}

void driver_new_game(Driver *driver) {
    queue(driver, "%snewgame", DIALECT_NAMES[driver->dialect]);
}

void driver_position(Driver *driver, const char *fen, Words moves) {
    driver->report.refusal.text[0] = '\0';
    char *list = words_join(moves);
    queue(driver, "position %s%s%s%s", fen ? "fen " : "startpos", fen ? fen : "",
          moves.count ? " moves " : "", list);
    free(list);
}

void driver_play(Driver *driver, const char *move) {
    channel_queue_text(process_input(driver->process), "moves ", move);
}

void driver_query(Driver *driver, const char *what) {
    channel_queue_text(process_input(driver->process), "query ", what);
}

void driver_line(Driver *driver, const char *line) {
    channel_queue_text(process_input(driver->process), line, "");
}

void driver_flush(Driver *driver) {
    channel_flush(process_input(driver->process));
}

void driver_ask_ready(Driver *driver) {
    driver_line(driver, "isready");
    driver_flush(driver);
}

void driver_search(Driver *driver, const char *fen, Words moves, const Limits *limits) {
    driver_position(driver, fen, moves);
    driver_go(driver, limits);
}

void driver_go(Driver *driver, const Limits *limits) {
    clear_report(&driver->report);
    limits_write(driver->go_line->file, limits, driver->dialect);
    driver_line(driver, memory_stream_take(driver->go_line));
    driver_flush(driver);
}

void driver_interrupt(Driver *driver) {
    driver_line(driver, "stop");
    driver_flush(driver);
}
