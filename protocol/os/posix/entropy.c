#include "protocol/os/entropy.h"

#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

unsigned long long entropy(void) {
    unsigned long long bits;
    if (getentropy(&bits, sizeof bits) != 0)
        abort();
    return bits;
}
