#include "protocol/server/inbox.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

enum { FAULTY_PREFIX = 60 };

static Urgency urgency_of(const Command *command) {
    static const char *const NAMES[] = {"isready", "stop", "ponderhit", "quit"};
    Urgency urgency = 0;
    while (urgency < URGENT_NOT && !text_equal(command->words.at[0], NAMES[urgency]))
        urgency++;
    return command->fault ? URGENT_NOT : urgency;
}

static void enqueue(Inbox *inbox, const char *text, const char *fault) {
    Words words = words_split(text_skip_bom(text));
    if (words.count == 0 || words.at[0][0] == '#') {
        free(words.at);
        if (!fault)
            return;
        words = words_split("?");
    }
    Command *command = allocate(1, sizeof *command);
    *command = (Command){.words = words, .fault = fault, .read_at = now_ms()};
    command->urgency = urgency_of(command);
    command->size = 2 * sizeof *command + strlen(text) + words.count * sizeof *words.at;
    inbox->queued_bytes += command->size;
    inbox->waiting[command->urgency]++;
    *(inbox->first ? inbox->end : &inbox->first) = command;
    inbox->end = &command->next;
}

static Command *dequeue(Inbox *inbox, Command **link) {
    Command *command = *link;
    *link = command->next;
    if (!*link)
        inbox->end = link;
    inbox->queued_bytes -= command->size;
    inbox->waiting[command->urgency]--;
    return command;
}

// A faulty line keeps its first word, so that a `go` is still answered.
static void end_line(Inbox *inbox) {
    char *text = inbox->line.text;
    size_t length = inbox->line.length;
    while (length > 0 && text[length - 1] == '\r')
        length--;
    const char *fault = length > LINE_LIMIT ? "the line is longer than 1 MiB" : inbox->line.fault;
    text[fault && length > FAULTY_PREFIX ? FAULTY_PREFIX : length] = '\0';
    enqueue(inbox, text, fault);
    inbox->line.length = 0;
    inbox->line.fault = NULL;
}

void inbox_add(Inbox *inbox, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n')
            end_line(inbox);
        else if (bytes[i] == '\0')
            inbox->line.fault = "the line holds a NUL byte (is it UTF-16?)";
        else if (inbox->line.length < sizeof inbox->line.text)
            inbox->line.text[inbox->line.length++] = bytes[i];
    }
}

Command *inbox_take(Inbox *inbox) {
    return inbox->first ? dequeue(inbox, &inbox->first) : NULL;
}

void command_free(Command *command) {
    free(command->words.at);
    free(command);
}

bool inbox_holds(const Inbox *inbox, Urgency urgency) {
    return inbox->waiting[urgency] > 0;
}

bool inbox_remove(Inbox *inbox, Urgency urgency) {
    if (!inbox_holds(inbox, urgency))
        return false;
    Command **link = &inbox->first;
    while ((*link)->urgency != urgency)
        link = &(*link)->next;
    command_free(dequeue(inbox, link));
    return true;
}
