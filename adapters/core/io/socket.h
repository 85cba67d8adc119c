// TCP for adapters: both ends of a connection are Channels on the main loop.
#pragma once

#include "protocol/client/channel.h"

#define LOOPBACK "127.0.0.1"

// Keeps trying for `patience_ms` (which may be INFINITY) while the server is not up, and says so
// once on stderr. Returns NULL if it gives up or is interrupted.
Channel *socket_connect(const char *host, int port, double patience_ms, const ChannelSetup *setup,
                        Error *error);

typedef struct Listener Listener;

// Must hand the socket to socket_channel, or close it. `peer` is its address and port.
typedef void (*OnConnection)(void *context, int socket, const char *peer);

// A NULL host is LOOPBACK, and port 0 picks a free one.
Listener *socket_listen(const char *host, int port, OnConnection on_connection, void *context,
                        Error *error);

// Takes over a socket that is listening already.
Listener *socket_listen_at(int socket, OnConnection on_connection, void *context);

// As in "127.0.0.1:32101", with the port that was picked.
const char *listener_address(const Listener *listener);
void listener_close(Listener *listener);

Channel *socket_channel(int socket, const ChannelSetup *setup);
int socket_port(int socket); // of our end
