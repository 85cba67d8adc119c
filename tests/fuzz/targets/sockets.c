// The lines of each course server to our client, and of their clients to our hosts.
#include "tests/fuzz/session.h"

#define QUICK " --option Agent=first --option Hash=1"

static const Session SESSIONS[] = {
    {"kgp", "connect kgp" QUICK, AS_SERVER},
    {"moderator", "connect clobber" QUICK, AS_SERVER},
    {"manager", "connect gobblet --grace 1" QUICK, AS_SERVER},
    {"watched", "connect gobblet --watch", AS_SERVER},
    {"clobber-client", "host clobber --dumps dumps --engine option.Agent=first", AS_CLIENT},
    {"gobblet-client", "host gobblet --engine option.Agent=first", AS_CLIENT},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return run_session(SESSIONS, COUNT(SESSIONS), data, size);
}
