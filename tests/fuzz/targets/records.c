// Record files, as far as the standings, and as saved games.
#include "adapters/commands/play/saved.h"
#include "tests/fuzz/session.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const REPORTS[] = {"report input", "report input --format csv",
                                          "report input --format json",
                                          "report input --format html"};
    fuzz_file(data, size);
    run_subcommand(REPORTS[size % COUNT(REPORTS)]);
    SavedGame saved = {0};
    Error error;
    saved_read("input", 0, "hex", (Words){(char *[]){"Size"}, 1}, &saved, &error);
    line_free(&saved.line);
    return 0;
}
