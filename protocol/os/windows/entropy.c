#include "protocol/os/entropy.h"

#include <stdlib.h>
#include <windows.h>

#include <bcrypt.h>

unsigned long long entropy(void) {
    unsigned long long bits;
    if (BCryptGenRandom(NULL, (UCHAR *)&bits, sizeof bits, BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0)
        abort();
    return bits;
}
