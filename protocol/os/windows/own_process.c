#include <winsock2.h>

#include "protocol/os/own_process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

// Children inherit the error mode, by which a crash opens no dialog box, and the environment.
// Python would write to a pipe in the system's old code page.
void prepare_for_children(void) {
    enum { MOST_FILES = 2048 };
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    _setmaxstdio(MOST_FILES);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    if (!getenv("PYTHONIOENCODING"))
        _putenv("PYTHONIOENCODING=utf-8");
}

void yield_cpu(void) {
    SwitchToThread();
}

// There are only Ctrl-C and Ctrl-Break. The others get a number that Windows never sends.
int signal_number(SystemSignal which) {
    return which == ON_INTERRUPT ? SIGINT : which == ON_QUIT ? SIGBREAK : SIGTERM;
}

bool signal_is_ignored(SystemSignal which) {
    return signal_number(which) == SIGTERM;
}
