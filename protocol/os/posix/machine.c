#include "protocol/os/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "protocol/base/text.h"

// Linux describes each CPU in a paragraph. This reads the first.
static void read_cpuinfo(Machine *machine) {
    FILE *in = fopen("/proc/cpuinfo", "re");
    if (!in)
        return;
    for (char line[sizeof machine->cpu]; fgets(line, sizeof line, in) && *line != '\n';) {
        char *colon = strchr(line, ':');
        if (colon && text_after(line, "model name"))
            snprintf(machine->cpu, sizeof machine->cpu, "%s", text_trim(colon + 1));
        else if (colon && text_after(line, "cpu MHz"))
            machine->mhz = strtod(colon + 1, NULL);
    }
    fclose(in);
}

Machine this_machine(void) {
    Machine machine = {.cores = (int)sysconf(_SC_NPROCESSORS_ONLN), .mhz = -1, .load = -1};
    struct utsname system = {0};
    uname(&system);
    snprintf(machine.cpu, sizeof machine.cpu, "%s", system.machine);
    snprintf(machine.system, sizeof machine.system, "%s", system.sysname);
    getloadavg(&machine.load, 1);
    read_cpuinfo(&machine);
    return machine;
}
