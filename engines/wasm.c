// An engine as a WebAssembly module. Its host is adapters/web/page/local/engine.js.
#include "engines/core/uci/engine.h"
#include "protocol/os/host.h"

FROM_HOST(write_line) void host_write_line(void *context, const char *line);
FROM_HOST(poll) bool host_poll(void *context, bool wait);

// Obeys a command, and returns when it is done.
FOR_HOST(send) void send_line(const char *line) {
    static Server *server;
    if (!server)
        server = server_new(engine_init(), (ServerCallbacks){host_write_line, host_poll});
    server_send(server, line);
}
