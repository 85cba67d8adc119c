#include "adapters/core/game/seats/launcher.h"

#include "adapters/core/cli/shell.h"

static Launcher *installed;

void launcher_install(Launcher *launcher) {
    installed = launcher;
}

Process *launch_player(const Player *player, const Pairs *rules, ProcessSetup setup, Error *error) {
    return installed(player, rules, setup, error);
}

Process *launch_command(struct event_base *base, const char *command, const ProcessSetup *setup,
                        Error *error) {
    Words argv = {0};
    Process *process =
        command_split(command, &argv, error) ? process_start(base, argv.at, setup, error) : NULL;
    words_clear(&argv);
    return process;
}
