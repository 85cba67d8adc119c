// SGF, links and lists of moves, from their syntax to a record.
#include <stdlib.h>

#include "adapters/core/records/game_reader.h"
#include "tests/fuzz/fuzz.h"

static bool go_on(void *context, const FoundGame *found, Error *error) {
    (void)context, (void)error;
    if (!found->record == !found->problem)
        abort();
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Error error;
    games_read_text(text, "hex", go_on, NULL, &error);
    free(text);
    return 0;
}
