// SGF, links and lists of moves, from their syntax to a record.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/records/game_format.h"
#include "protocol/os/memory_stream.h"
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
    TextFile file = textfile_of(memory_reader(text, strlen(text)));
    games_read(&file, "hex", go_on, NULL, &error);
    textfile_close(&file);
    free(text);
    return 0;
}
