#include "adapters/commands/host/launch.h"

#include <stdlib.h>

#include "adapters/core/io/socket.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

// A client that has closed its connection gets EXIT_MS to end, and so to show its exception.
enum { PORT_RETRY_MS = 20, PORT_PATIENCE_MS = 30000, EXIT_MS = 2000 };

struct Launch {
    const LaunchSetup *setup;
    Program program;
    Listener *listener;
    bool connected;
    double waiting_since;
    Info printed; // since its last move
    Timer timer;
};

// Without a sandbox, clients share the machine's port. They take turns at it: each has it from its
// start until it has connected.
static int ports_held;

static void close_listener(Launch *launch) {
    ports_held -= launch->listener && !launch->program.sandboxed;
    listener_close(launch->listener);
    launch->listener = NULL;
}

static void on_gone(Guest *guest) {
    guest_stop_waiting(&guest->seat, false);
    timer_cancel(&guest->seat.timer);
    process_pause(guest->seat.process, false);
    timer_set(&guest->launch->timer, EXIT_MS);
}

static void on_connection(void *context, int socket, const char *peer) {
    (void)peer;
    Guest *guest = context;
    const LaunchSetup *setup = guest->launch->setup;
    close_listener(guest->launch);
    guest->launch->connected = true;
    guest_connect(guest, socket, guest->seat.player->name, setup->wire, on_gone);
    setup->welcome(guest);
}

// A client has no use for its standard input, but an engine would answer `ugi` there.
static void send_input(Seat *seat) {
    if (SEAT_KINDS[seat->player->proto].submission->takes_executables)
        channel_queue(process_input(seat->process), "ugi");
    channel_end_output(process_input(seat->process));
}

// The sandbox has made its network, and starts the program when it gets a line.
static void listen_in_sandbox(Guest *guest) {
    Seat *seat = &guest->seat;
    Error error;
    int socket = process_listen(seat->process, guest->launch->setup->port, &error);
    if (socket < 0) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
        return;
    }
    guest->launch->listener = socket_listen_at(socket, on_connection, guest);
    channel_queue(process_input(seat->process), "start");
    send_input(seat);
}

static void on_print(void *context, char *line) {
    Guest *guest = context;
    Reply reply = reply_parse(line, DIALECT_UGI);
    if (reply.kind == REPLY_INFO) {
        info_parse(reply.words, DIALECT_UGI, &guest->launch->printed);
        guest->launch->printed.pv = (Words){0};
        seat_report(&guest->seat, &reply.info);
    }
    reply_free(&reply);
}

// The move comes by another way than the prints, and may overtake them.
void guest_move(Guest *guest, const char *move) {
    Seat *seat = &guest->seat;
    if (seat->process)
        channel_poll(process_input(seat->process));
    if (seat->process)
        channel_poll(process_errors(seat->process));
    Info info = guest->launch ? guest->launch->printed : info_none();
    if (guest->launch)
        guest->launch->printed = info_none();
    seat_move(seat, move, &info);
}

static void on_output(void *context, char *line) {
    Guest *guest = context;
    if (guest->launch->connected)
        on_print(guest, line);
    else if (!guest->launch->listener)
        listen_in_sandbox(guest);
    else if (text_equal(text_trim(line), "ugiok"))
        seat_fault(&guest->seat, REASON_CRASH, FAULT_EARLY, SPEAKS_UGI);
}

static void on_program_end(void *context, const char *how) {
    Guest *guest = context;
    if (!guest->launch->connected)
        seat_fault(&guest->seat, REASON_CRASH, FAULT_EARLY, "never connected to port %d: it %s",
                   guest->launch->setup->port, how);
    else
        seat_fault(&guest->seat, REASON_CRASH, FAULT_GAME, "%s", how);
}

static bool start_program(Guest *guest, Error *error) {
    Seat *seat = &guest->seat;
    const Program *program = &guest->launch->program;
    char *label = text_format("%s (stdout)", seat->player->name);
    seat->process = process_start(
        loop_main(), program->argv.at,
        &(ProcessSetup){label, guest, on_output, on_program_end, program->confinement, on_print},
        error);
    free(label);
    if (!seat->process)
        return false;
    if (!program->sandboxed)
        send_input(seat);
    seat_await_ready(seat, FAULT_SILENT);
    return true;
}

static void start_when_port_is_free(Guest *guest) {
    Launch *launch = guest->launch;
    Error error;
    launch->listener = socket_listen(LOOPBACK, launch->setup->port, on_connection, guest, &error);
    ports_held += launch->listener != NULL;
    if (ports_held > 0)
        launch->waiting_since = loop_running_ms();
    if (launch->listener && !start_program(guest, &error))
        seat_setup_fault(&guest->seat, error.text);
    else if (!launch->listener && loop_running_ms() - launch->waiting_since > PORT_PATIENCE_MS)
        seat_fault(&guest->seat, REASON_CRASH, FAULT_SETUP, "%s; sandbox=on needs no free port",
                   error.text);
    else if (!launch->listener)
        timer_set(&launch->timer, PORT_RETRY_MS);
}

static void on_timer(void *context) {
    Guest *guest = context;
    if (guest->seat.process)
        seat_fault(&guest->seat, REASON_CRASH, FAULT_GAME, "%s", guest->departure.text);
    else
        start_when_port_is_free(guest);
}

void guest_launch(Guest *guest, const LaunchSetup *setup) {
    Seat *seat = &guest->seat;
    const Pairs *options = &seat->player->options;
    guest_end_launch(seat, true);
    if (options->count > 0) {
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%sproto=%s has no option '%s'",
                   options->at[0].origin, SEAT_KINDS[seat->player->proto].name,
                   options->at[0].name);
        return;
    }
    Launch *launch = guest->launch = allocate(1, sizeof *launch);
    launch->setup = setup;
    launch->printed = info_none();
    timer_init(&launch->timer, loop_main(), on_timer, guest);
    Error error;
    if (!program_prepare(&launch->program, seat->player, seat->setup.rules, true, &error)) {
        seat_setup_fault(seat, error.text);
        return;
    }
    launch->waiting_since = loop_running_ms();
    if (!launch->program.sandboxed)
        start_when_port_is_free(guest);
    else if (!start_program(guest, &error))
        seat_fault(seat, REASON_CRASH, FAULT_SETUP, "%s", error.text);
}

void guest_end_launch(Seat *seat, bool gently) {
    Guest *guest = (Guest *)seat;
    Launch *launch = guest->launch;
    if (!launch)
        return;
    if (gently)
        guest_send(guest, "DONE");
    process_stop(seat->process, gently && guest->channel);
    seat->process = NULL;
    guest_disconnect(guest);
    close_listener(launch);
    timer_free(&launch->timer);
    program_free(&launch->program);
    free(launch);
    guest->launch = NULL;
}
