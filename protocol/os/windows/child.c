// Each child has a job object, and a thread that watches over it.
#include <winsock2.h>

#include "protocol/os/child.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/descriptor.h"
#include "protocol/os/windows/command_line.h"
#include "protocol/os/windows/job.h"
#include "protocol/os/windows/relay.h"

enum { STREAMS = 3, PIPE_SIZE = 65536, GRACE_MS = 500, LIMIT_CHECK_MS = 25 };

struct Child {
    HANDLE job, process;
    HANDLE stopped; // an event, after which the child belongs to its thread
    int line[2];    // the thread closes its end, the second, once `ending` is set
    int64_t memory_mb;
    DWORD grace_ms;
    Ending ending;
    Members paused;
};

static atomic_int watched_children;

static Ending ending_of(HANDLE process) {
    static const struct {
        DWORD code;
        const char *name;
    } CRASHES[] = {{0xC0000005, "access violation"},
                   {0xC00000FD, "stack overflow"},
                   {0xC000001D, "illegal instruction"},
                   {0xC0000094, "division by zero"},
                   {0xC0000409, "abort"},
                   {0xC0000135, "a DLL is missing"}};
    Ending ending = {END_BY_ITSELF};
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    error_set(&ending.how, "exited with status %ld", (long)status);
    for (size_t i = 0; i < COUNT(CRASHES); i++)
        if (status == CRASHES[i].code)
            error_set(&ending.how, "died of exception 0x%lX (%s)", status, CRASHES[i].name);
    return ending;
}

static Ending wait_for_ending(const Child *child) {
    HANDLE events[] = {child->process, child->stopped};
    DWORD which;
    while ((which = WaitForMultipleObjects(
                2, events, false, child->memory_mb ? LIMIT_CHECK_MS : INFINITE)) == WAIT_TIMEOUT)
        if (job_exceeds(child->job, child->memory_mb))
            return (Ending){END_BY_MEMORY};
    if (which == WAIT_OBJECT_0)
        return ending_of(child->process);
    WaitForSingleObject(child->process, child->grace_ms);
    return (Ending){END_UNKNOWN};
}

static DWORD WINAPI watch(void *context) {
    Child *child = context;
    child->ending = wait_for_ending(child);
    closesocket(child->line[1]);
    job_kill(child->job);
    watched_children--;
    WaitForSingleObject(child->stopped, INFINITE);
    CloseHandle(child->stopped);
    CloseHandle(child->process);
    CloseHandle(child->job);
    free(child);
    return 0;
}

// A child is off our console, so Ctrl-C is for us to handle. A hidden console of its own costs one
// more process, but without it each of its children would open a window. Our engines have none.
static DWORD console_for(const char *line) {
    const char *name = strchr(line + 1, '"'); // the program comes first, in quotes
    while (name > line && *name != '\\')
        name--;
    return text_after(name, "\\ply-") ? DETACHED_PROCESS : CREATE_NO_WINDOW;
}

// It inherits only its streams, and is in the job from its first moment.
static HANDLE spawn(char *line, const char *dir, HANDLE streams[STREAMS], HANDLE job) {
    enum { JOB_LIST = 0x2000D }; // PROC_THREAD_ATTRIBUTE_JOB_LIST
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    STARTUPINFOEXA start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = streams[0],
                             .hStdOutput = streams[1], .hStdError = streams[2]},
                            allocate(size, 1)};
    LPPROC_THREAD_ATTRIBUTE_LIST list = start.lpAttributeList;
    PROCESS_INFORMATION made = {0};
    bool ok = InitializeProcThreadAttributeList(list, 2, 0, &size) &&
              UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                        STREAMS * sizeof *streams, NULL, NULL) &&
              UpdateProcThreadAttribute(list, 0, JOB_LIST, &job, sizeof job, NULL, NULL) &&
              CreateProcessA(NULL, line, NULL, NULL, true,
                             EXTENDED_STARTUPINFO_PRESENT | console_for(line), NULL, dir,
                             &start.StartupInfo, &made);
    if (ok || fail_with_errno())
        CloseHandle(made.hThread);
    DeleteProcThreadAttributeList(list);
    free(list);
    return made.hProcess;
}

// Returns our end, as a socket; or -1.
static int open_pipe(bool is_input, HANDLE *theirs) {
    HANDLE reading, writing;
    if (!CreatePipe(&reading, &writing, NULL, PIPE_SIZE)) {
        fail_with_errno();
        return -1;
    }
    *theirs = is_input ? reading : writing;
    SetHandleInformation(*theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return is_input ? relay_to(writing) : relay_from(reading);
}

// A failure sets errno, and leaves nothing open.
static bool launch(Child *child, char *line, const char *dir, int ours[STREAMS]) {
    HANDLE theirs[STREAMS] = {0};
    int opened = 0;
    while (opened < STREAMS && (ours[opened] = open_pipe(opened == 0, &theirs[opened])) >= 0)
        opened++;
    bool has_line = opened == STREAMS && socket_pair(child->line);
    bool ok = has_line && ((child->job = job_new()) || fail_with_errno()) &&
              (child->process = spawn(line, dir, theirs, child->job));
    for (int i = 0; i < STREAMS && theirs[i]; i++)
        CloseHandle(theirs[i]);
    for (int i = 0; !ok && i < opened; i++)
        descriptor_close(ours[i]);
    for (int i = 0; !ok && has_line && i < 2; i++)
        descriptor_close(child->line[i]);
    if (!ok && child->job)
        CloseHandle(child->job);
    return ok;
}

Child *child_start(char **argv, const Confinement *confinement, ChildStreams *streams,
                   Error *error) {
    char *line = command_line(argv, confinement->dir, error);
    Child *child = allocate(1, sizeof *child);
    int ours[STREAMS];
    bool ok =
        line && (launch(child, line, confinement->dir, ours) || fail(error, "%s", strerror(errno)));
    free(line);
    if (!ok) {
        free(child);
        return NULL;
    }
    *streams = (ChildStreams){ours[0], ours[1], ours[2], child->line[0]};
    child->memory_mb = confinement->memory_mb;
    child->stopped = must_exist(CreateEventA(NULL, true, false, NULL));
    watched_children++;
    CloseHandle(run_in_background(watch, child));
    return child;
}

Ending child_ending(Child *child) {
    return child->ending;
}

bool child_can_be_limited(void) {
    return true;
}

// Wine's jobs keep no account.
bool child_tells_cpu_time(void) {
    return !GetProcAddress(GetModuleHandleA("ntdll"), "wine_get_version");
}

double child_cpu_ms(Child *child) {
    return job_cpu_ms(child->job);
}

Activity child_activity(Child *child) {
    return (Activity){job_cpu_ms(child->job), .members = job_generation(child->job)};
}

void child_pause(Child *child, bool paused) {
    if (paused)
        job_pause(child->job, &child->paused);
    else
        job_resume(&child->paused);
}

void child_stop(Child *child, bool gently) {
    job_resume(&child->paused);
    descriptor_close(child->line[0]);
    child->grace_ms = gently ? GRACE_MS : 0;
    SetEvent(child->stopped);
}

void child_wait_for_all(void) {
    while (watched_children > 0)
        Sleep(1);
}
