// Before `main`, every program asks Windows for what other systems do anyway.
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

// What timeBeginPeriod calls. That is in winmm.dll, which loads the graphical libraries too.
LONG NTAPI NtSetTimerResolution(ULONG hundred_ns, BOOLEAN set, ULONG *actual);

// Wildcards in arguments are expanded, since Windows's shells leave that to the program.
int _dowildcard = 1; // NOLINT

static UINT shells_code_page;

static void restore_console(void) {
    SetConsoleOutputCP(shells_code_page);
}

// Bytes pass as they are, without CRLF for LF. A console shows them as UTF-8 with escape codes.
static void prepare_streams(void) {
    _set_fmode(_O_BINARY);
    for (int fd = 0; fd <= 2; fd++)
        _setmode(fd, _O_BINARY);
    setlocale(LC_CTYPE, ".UTF8");
    if (!_isatty(2))
        setvbuf(stderr, NULL, _IONBF, 0); // or a message would wait in a pipe's buffer
    for (int fd = 1; fd <= 2; fd++) {
        DWORD mode;
        HANDLE stream = GetStdHandle(fd == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
        if (!GetConsoleMode(stream, &mode))
            continue;
        SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        if (!shells_code_page && (shells_code_page = GetConsoleOutputCP()))
            atexit(restore_console);
        SetConsoleOutputCP(CP_UTF8);
    }
}

// Timers tick every 16 ms unless asked. Windows 11 ignores that request from a program without a
// visible window, and moves it to slow cores, unless it opts out of power throttling.
static void keep_full_speed(void) {
    enum { EXECUTION_SPEED = 1, IGNORE_TIMER_RESOLUTION = 4 };
    struct {
        ULONG version, controlled, throttled;
    } state = {1, EXECUTION_SPEED | IGNORE_TIMER_RESOLUTION, 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
    NtSetTimerResolution(10000, TRUE, &(ULONG){0});
}

__attribute__((constructor)) static void start(void) {
    prepare_streams();
    keep_full_speed();
}
