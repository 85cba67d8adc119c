#include "adapters/hex/gtp/link.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/cli/shell.h"
#include "adapters/io/loop.h"
#include "protocol/base/text.h"

enum { LONGEST_REPLY = 16384 }; // the rest is dropped

typedef struct Sent {
    int tag;
    char *command;
    struct Sent *next;
} Sent;

struct GtpLink {
    GtpLinkSetup setup;
    Process *process;
    Sent *first, *last;
    bool in_reply, success;
    size_t length;
    char text[LONGEST_REPLY];
};

static void sent_free(Sent *sent) {
    free(sent->command);
    free(sent);
}

static void add_text(GtpLink *link, const char *text) {
    size_t room = sizeof link->text - link->length;
    int wanted = snprintf(link->text + link->length, room, " %s", text);
    link->length += (size_t)min64(wanted, (int64_t)room - 1);
}

// The listener may stop the link, so it is given nothing that the link owns.
static void finish_reply(GtpLink *link) {
    Sent *sent = link->first;
    char *text = text_copy(text_trim(link->text));
    link->first = sent->next;
    link->in_reply = false;
    link->setup.on_reply(link->setup.context,
                         &(GtpReply){sent->tag, sent->command, link->success, text});
    free(text);
    sent_free(sent);
}

// What comes between replies, such as a banner, is skipped.
static void on_line(void *context, char *line) {
    GtpLink *link = context;
    line = text_trim(line);
    bool starts_reply = !link->in_reply && (*line == '=' || *line == '?');
    if (starts_reply && !link->first) {
        link->setup.on_failure(link->setup.context, "answered twice");
    } else if (starts_reply) {
        link->in_reply = true;
        link->success = *line == '=';
        link->length = 0;
        add_text(link, line + 1);
    } else if (link->in_reply && *line) {
        add_text(link, line);
    } else if (link->in_reply) {
        finish_reply(link);
    }
}

static void on_end(void *context, const char *how) {
    GtpLink *link = context;
    link->setup.on_failure(link->setup.context, how);
}

GtpLink *gtp_link_start(const char *command, const GtpLinkSetup *setup, Error *error) {
    GtpLink *link = allocate(1, sizeof *link);
    Words argv = {0};
    link->setup = *setup;
    if (command_split(command, &argv, error))
        link->process = process_start(loop_main(), argv.at,
                                      &(ProcessSetup){setup->label, link, on_line, on_end}, error);
    words_clear(&argv);
    if (link->process)
        return link;
    free(link);
    return NULL;
}

void gtp_link_stop(GtpLink *link, bool gently) {
    if (!link)
        return;
    if (gently)
        channel_send(process_input(link->process), "quit");
    process_stop(link->process, gently);
    for (Sent *sent = link->first, *next; sent; sent = next) {
        next = sent->next;
        sent_free(sent);
    }
    free(link);
}

void gtp_link_send(GtpLink *link, int tag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Sent *sent = allocate(1, sizeof *sent);
    *sent = (Sent){tag, text_vformat(format, arguments)};
    va_end(arguments);
    *(link->first ? &link->last->next : &link->first) = sent;
    link->last = sent;
    channel_send(process_input(link->process), "%s", sent->command);
}

bool gtp_link_is_idle(const GtpLink *link) {
    return !link->first;
}

Process *gtp_link_process(GtpLink *link) {
    return link->process;
}
