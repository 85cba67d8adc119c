#include "protocol/os/entropy.h"

#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__ // a release runs on a glibc that is older than getentropy
#include <sys/syscall.h>
#define getentropy(buffer, size) (syscall(SYS_getrandom, buffer, size, 0) != (long)(size))
#else
#include <sys/random.h>
#endif

unsigned long long entropy(void) {
    unsigned long long bits;
    if (getentropy(&bits, sizeof bits) != 0)
        abort();
    return bits;
}
