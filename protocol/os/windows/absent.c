// What only Linux has.
#include <stdlib.h>

#include "protocol/os/libraries.h"
#include "protocol/os/sandbox.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

const char *const SANDBOX_ABSENCE = "Windows has none";
const char SANDBOX_ADVICE[] = "It needs Linux, which WSL gives";

bool sandbox_can_change_user(void) {
    return false;
}

bool child_tells_if_runnable(void) {
    return false;
}

bool libraries_in_use(Words *paths, Error *error) {
    return fail(error, "this takes a plywood that was built for Linux on x86-64");
}

// The rest are for a sandbox that works.

void sandbox_wrap(const Sandbox *sandbox, Words *argv, Confinement *confinement) {
    abort();
}

void sandbox_wrap_as_nobody(const Sandbox *sandbox, Words *argv, Confinement *confinement) {
    abort();
}

bool sandbox_adapt(const char *complaint) {
    abort();
}

int child_listen(Child *child, int port, Error *error) {
    abort();
}
// NOLINTEND(misc-unused-parameters)
