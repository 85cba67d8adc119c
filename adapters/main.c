#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/output.h"
#include "adapters/core/io/loop.h"
#include "adapters/core/submissions/program.h"
#include "config/locate.h"
#include "protocol/base/text.h"
#include "protocol/client/process.h"

static void write_usage(void) {
    puts("Usage: plywood COMMAND [ARGUMENT...]\n");
    subcommands_write_help();
    puts("\nThe games are kalah, clobber, gobblet, hex and labyrinth.\n"
         "`plywood COMMAND --help` lists a command's flags.\n\n"
         "Example:\n  plywood match kalah -rounds 5 -openings random=2");
}

// Each engine takes four descriptors, and the usual soft limit is only 1024.
static void allow_more_open_files(void) {
    enum { ENOUGH = 10240 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= ENOUGH)
        return;
    limit.rlim_cur = limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static void prepare_process(const char *argv0) {
    locate_init(argv0);
    launch_player = program_launch;
    allow_more_open_files();
    // A closed pipe and a full disk are errors to report, not reasons to die.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // If a standard stream were closed, the first pipe would take its number.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv) {
    prepare_process(argv[0]);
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
