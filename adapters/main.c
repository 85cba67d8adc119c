#include <stdio.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/output.h"
#include "adapters/core/io/loop.h"
#include "adapters/core/submissions/program.h"
#include "config/locate.h"
#include "protocol/base/text.h"
#include "protocol/client/process.h"
#include "protocol/os/own_process.h"
#include "protocol/os/standard_streams.h"

static void write_usage(void) {
    puts("Usage: plywood COMMAND [ARGUMENT...]\n");
    subcommands_write_help();
    puts("\nThe games are kalah, clobber, gobblet, hex and labyrinth.\n"
         "`plywood COMMAND --help` lists a command's flags.\n\n"
         "Example:\n  plywood match kalah -rounds 5 -openings random=2");
}

int main(int argc, char **argv) {
    locate_init(argv[0]);
    launch_player = program_launch;
    prepare_for_children();
    survive_failed_writes();
    const char *name = argc > 1 ? argv[1] : "help";
    if (text_equal(name, "--help") || text_equal(name, "-h") || text_equal(name, "help")) {
        write_usage();
        return argc > 1 ? output_finish(STATUS_OK) : STATUS_USAGE;
    }
    if (text_equal(name, "--version")) {
        puts("Plywood " PLYWOOD_VERSION);
        return output_finish(STATUS_OK);
    }
    int status = subcommand_run((Words){argv + 1, (size_t)argc - 1});
    status = loop_interrupted() ? 128 + loop_interrupted() : status;
    loop_close();
    child_wait_for_all();
    return output_finish(status);
}
