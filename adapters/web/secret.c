#include "adapters/web/secret.h"

#include <stdio.h>
#include <string.h>

#include "protocol/os/entropy.h"

void secret_make(Secret secret) {
    snprintf(secret, sizeof(Secret), "%016llx%016llx", entropy(), entropy());
}

bool secret_read(Secret secret, const char *text) {
    size_t length = sizeof(Secret) - 1;
    if (strspn(text, "0123456789abcdef") != length || text[length])
        return false;
    memcpy(secret, text, sizeof(Secret));
    return true;
}

bool secret_matches(const Secret secret, const char *guess) {
    int differences = strlen(guess) != strlen(secret);
    for (size_t i = 0; secret[i] && guess[i]; i++)
        differences |= secret[i] ^ guess[i];
    return differences == 0;
}
