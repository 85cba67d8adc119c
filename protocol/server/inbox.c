#include "protocol/server/inbox.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/textfile.h"
#include "protocol/base/text.h"
#include "protocol/message.h"

enum { QUEUE_LIMIT = 2 << 20, FAULTY_PREFIX = 60 };

static struct {
    Command *first, **end;
    size_t queued_bytes;
    size_t waiting[URGENT_NOT + 1];
    bool ended;
} inbox = {.end = &inbox.first};

// The line being read. Its pages cost no memory until a long line touches them.
static struct {
    char text[LINE_LIMIT + 2];
    size_t length;
    const char *fault;
} line;

static Urgency urgency_of(const Command *command) {
    static const char *const NAMES[] = {"isready", "stop", "ponderhit", "quit"};
    Urgency urgency = 0;
    while (urgency < URGENT_NOT && !text_equal(command->words.at[0], NAMES[urgency]))
        urgency++;
    return command->fault ? URGENT_NOT : urgency;
}

static void enqueue(const char *text, const char *fault) {
    Words words = words_split(textfile_skip_bom(text));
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
    inbox.queued_bytes += command->size;
    inbox.waiting[command->urgency]++;
    *inbox.end = command;
    inbox.end = &command->next;
}

static Command *dequeue(Command **link) {
    Command *command = *link;
    *link = command->next;
    if (!*link)
        inbox.end = link;
    inbox.queued_bytes -= command->size;
    inbox.waiting[command->urgency]--;
    return command;
}

// A faulty line keeps its first word, so that a `go` is still answered.
static void end_line(void) {
    if (line.length > 0 && line.text[line.length - 1] == '\r')
        line.length--;
    if (line.length > LINE_LIMIT)
        line.fault = "the line is longer than 1 MiB";
    line.text[line.fault && line.length > FAULTY_PREFIX ? FAULTY_PREFIX : line.length] = '\0';
    enqueue(line.text, line.fault);
    line.length = 0;
    line.fault = NULL;
}

static void add_byte(char byte) {
    if (byte == '\n')
        end_line();
    else if (byte == '\0')
        line.fault = "the line holds a NUL byte (is it UTF-16?)";
    else if (line.length < sizeof line.text)
        line.text[line.length++] = byte;
}

static void read_input(void) {
    char bytes[16384];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    for (ssize_t i = 0; i < count; i++)
        add_byte(bytes[i]);
    if (count <= 0) {
        end_line();
        inbox.ended = true;
    }
}

void inbox_use_lines(Words lines) {
    for (size_t i = 0; i < lines.count; i++) {
        for (const char *byte = lines.at[i]; *byte; byte++)
            add_byte(*byte);
        end_line();
    }
    inbox.ended = true;
}

bool inbox_is_sealed(void) {
    return inbox.ended || inbox.queued_bytes > QUEUE_LIMIT;
}

void inbox_poll(bool wait) {
    bool sealed = inbox_is_sealed();
    struct pollfd streams[] = {{.fd = sealed ? -1 : STDIN_FILENO, .events = POLLIN},
                               {.fd = STDOUT_FILENO}};
    if (fflush(stdout) != 0)
        _exit(STATUS_FAILED);
    if (poll(streams, COUNT(streams), wait && !sealed ? -1 : 0) <= 0)
        return;
    if (streams[1].revents)
        _exit(STATUS_OK);
    read_input();
}

Command *inbox_next(void) {
    while (!inbox.first && !inbox.ended)
        inbox_poll(true);
    return inbox.first ? dequeue(&inbox.first) : NULL;
}

void command_free(Command *command) {
    free(command->words.at);
    free(command);
}

bool inbox_is_empty(void) {
    return !inbox.first;
}

bool inbox_holds(Urgency urgency) {
    return inbox.waiting[urgency] > 0;
}

bool inbox_remove(Urgency urgency) {
    if (!inbox_holds(urgency))
        return false;
    Command **link = &inbox.first;
    while ((*link)->urgency != urgency)
        link = &(*link)->next;
    command_free(dequeue(link));
    return true;
}
