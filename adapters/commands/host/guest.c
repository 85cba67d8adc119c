#include "adapters/commands/host/guest.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/socket.h"

static void end_wait(void *context) {
    Guest *guest = context;
    OnGuestLine on_line = guest->on_line;
    char *line = guest->held.count > 0 ? guest->held.at[0] : NULL;
    if (line)
        memmove(guest->held.at, guest->held.at + 1, guest->held.count-- * sizeof(char *));
    guest_stop_waiting(&guest->seat, false);
    on_line(guest, line);
    free(line);
}

static void on_channel_line(void *context, char *line) {
    Guest *guest = context;
    if (guest->held.count == MOST_HELD_LINES) {
        guest_drop(guest, "flooded the host with lines");
        return;
    }
    words_append(&guest->held, line);
    if (guest->on_line)
        end_wait(guest);
}

static void on_channel_end(void *context, const char *problem) {
    guest_drop(context, problem ? problem : "closed its connection");
}

void guest_connect(Guest *guest, int socket, const char *label, Wire wire,
                   void (*on_gone)(Guest *guest)) {
    guest->on_gone = on_gone;
    timer_init_pausable(&guest->wait, loop_main(), end_wait, guest);
    guest->channel =
        socket_channel(socket, &(ChannelSetup){label, wire.line_limit, .newline = wire.newline,
                                               guest, on_channel_line, on_channel_end});
}

void guest_disconnect(Guest *guest) {
    guest_stop_waiting(&guest->seat, false);
    channel_close(guest->channel);
    guest->channel = NULL;
    words_clear(&guest->held);
    if (guest->wait.event)
        timer_free(&guest->wait);
    guest->wait.event = NULL;
}

void guest_free(Guest *guest) {
    guest_disconnect(guest);
    player_free(&guest->player);
    seat_free(&guest->seat);
}

void guest_await(Guest *guest, OnGuestLine on_line, double milliseconds) {
    if (!guest->host && !guest->channel) // its launch reports why it has gone
        return;
    guest->on_line = on_line;
    timer_set(&guest->wait, guest->held.count > 0 || !guest->channel ? 0 : milliseconds);
}

void guest_stop_waiting(Seat *seat, bool gently) {
    (void)gently;
    Guest *guest = (Guest *)seat;
    if (guest->on_line)
        timer_cancel(&guest->wait);
    guest->on_line = NULL;
}

void guest_drop(Guest *guest, const char *departure) {
    if (!guest->channel)
        return;
    channel_close(guest->channel);
    guest->channel = NULL;
    words_clear(&guest->held);
    error_set(&guest->departure, "%s", departure);
    if (guest->on_line)
        timer_set(&guest->wait, 0);
    guest->on_gone(guest);
}
