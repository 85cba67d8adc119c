#include "protocol/os/standard_streams.h"

#include <stdatomic.h>
#include <string.h>

#include "protocol/base/base.h"
#include "protocol/os/windows/system.h"

#include <winternl.h>

// Nothing tells us when standard output closes, so we look this often.
enum { OUTPUT_CHECK_MS = 100 };

void survive_failed_writes(void) {
}

// isatty would hold for NUL too.
bool stream_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(fileno(stream)), &mode);
}

bool has_keyboard(void) {
    return stream_is_terminal(stdin);
}

TerminalSize terminal_size(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen))
        return (TerminalSize){0};
    SMALL_RECT window = screen.srWindow;
    return (TerminalSize){window.Bottom - window.Top + 1, window.Right - window.Left + 1};
}

bool output_is_closed(void) {
    enum { PIPE_CLOSING = 4 };
    static double next_check;
    if (now_ms() < next_check)
        return false;
    FILE_PIPE_LOCAL_INFORMATION pipe = {0};
    NtQueryInformationFile(GetStdHandle(STD_OUTPUT_HANDLE), &(IO_STATUS_BLOCK){0}, &pipe,
                           sizeof pipe, FilePipeLocalInformation);
    if (pipe.NamedPipeState != PIPE_CLOSING)
        next_check = now_ms() + OUTPUT_CHECK_MS / 2.0;
    return pipe.NamedPipeState == PIPE_CLOSING;
}

// No one call polls a pipe, a file and a console. So a thread reads, a block at a time.
static struct {
    HANDLE filled, emptied;
    atomic_bool is_full;
    char bytes[READ_SIZE];
    size_t size, taken; // a size of 0 is the end
} input;

static DWORD WINAPI read_blocks(void *unused) {
    (void)unused;
    for (size_t size = 1; size > 0; WaitForSingleObject(input.emptied, INFINITE)) {
        size = input.size = handle_read(GetStdHandle(STD_INPUT_HANDLE), input.bytes);
        input.taken = 0;
        input.is_full = true;
        SetEvent(input.filled);
    }
    return 0;
}

StreamState input_read(char *bytes, size_t *size, bool wait) {
    if (!input.filled) {
        input.filled = must_exist(CreateEventA(NULL, false, false, NULL));
        input.emptied = must_exist(CreateEventA(NULL, false, false, NULL));
        CloseHandle(run_in_background(read_blocks, NULL));
    }
    while (wait && !input.is_full && !output_is_closed())
        WaitForSingleObject(input.filled, OUTPUT_CHECK_MS);
    if (!input.is_full) {
        *size = 0;
        return output_is_closed() ? OUTPUT_CLOSED : INPUT_OPEN;
    }
    *size = (size_t)min64((int64_t)*size, (int64_t)(input.size - input.taken));
    memcpy(bytes, input.bytes + input.taken, *size);
    input.taken += *size;
    if (input.size == 0)
        return INPUT_ENDED;
    if (input.taken == input.size) {
        input.is_full = false;
        SetEvent(input.emptied);
    }
    return INPUT_OPEN;
}
