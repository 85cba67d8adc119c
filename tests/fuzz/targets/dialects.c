// What a host says on standard input, and what an engine answers to the arena.
#include "tests/fuzz/session.h"

#define QUICK " --option Agent=first --option Hash=1"

static const Session SESSIONS[] = {
    {"gtp", "gtp --solvetime 1 --analysistime 1" QUICK, BY_INPUT},
    {"mankalah", "mankalah" QUICK, BY_INPUT},
    {"gtp-engine",
     "match hex -rules Size=2 -engine option.Agent=first -engine proto=gtp 'cmd=tail -n +2 input'",
     BY_INPUT},
    {"ugi-engine",
     "match hex -rules Size=2 -engine option.Agent=first -engine 'cmd=tail -n +2 input'", BY_INPUT},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return run_session(SESSIONS, COUNT(SESSIONS), data, size);
}
