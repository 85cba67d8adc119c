#include "protocol/os/windows/job.h"

#include <psapi.h>

enum { DYING_MS = 2000 };

// ntdll has had these since Windows XP, but no header declares them.
LONG NTAPI NtSuspendProcess(HANDLE process);
LONG NTAPI NtResumeProcess(HANDLE process);

HANDLE job_new(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    HANDLE job = CreateJobObjectA(NULL, NULL);
    if (job)
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

static JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account_of(HANDLE job) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account = {0};
    QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &account, sizeof account,
                              NULL);
    return account;
}

double job_cpu_ms(HANDLE job) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account = account_of(job);
    return (double)(account.TotalUserTime.QuadPart + account.TotalKernelTime.QuadPart) / 1e4;
}

uint64_t job_generation(HANDLE job) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account = account_of(job);
    return (uint64_t)account.TotalProcesses << 32 | account.ActiveProcesses;
}

static bool is_among(const Members *members, ULONG_PTR id) {
    for (int i = 0; i < members->count; i++)
        if (GetProcessId(members->at[i]) == id)
            return true;
    return false;
}

// Adds those that are not yet listed. An id may have passed to a stranger by the time it is opened.
static void add_members(HANDLE job, Members *members) {
    enum { RIGHTS = PROCESS_QUERY_INFORMATION | PROCESS_SUSPEND_RESUME | SYNCHRONIZE };
    struct {
        DWORD assigned, count;
        ULONG_PTR ids[LARGEST_JOB];
    } list = {0};
    QueryInformationJobObject(job, JobObjectBasicProcessIdList, &list, sizeof list, NULL);
    for (DWORD i = 0; i < list.count && members->count < LARGEST_JOB; i++) {
        HANDLE process =
            is_among(members, list.ids[i]) ? NULL : OpenProcess(RIGHTS, false, (DWORD)list.ids[i]);
        BOOL is_member = false;
        if (process && IsProcessInJob(process, job, &is_member) && is_member)
            members->at[members->count++] = process;
        else if (process)
            CloseHandle(process);
    }
}

// A job's own limit would count memory that is only reserved for use, of which Java has much.
bool job_exceeds(HANDLE job, int64_t megabytes) {
    Members members = {0};
    add_members(job, &members);
    int64_t total = 0, peak = 0;
    for (int i = 0; i < members.count; i++) {
        PROCESS_MEMORY_COUNTERS memory = {0};
        GetProcessMemoryInfo(members.at[i], &memory, sizeof memory);
        total += (int64_t)memory.WorkingSetSize;
        peak = max64(peak, (int64_t)memory.PeakWorkingSetSize);
        CloseHandle(members.at[i]);
    }
    return max64(total, peak) > megabytes << 20;
}

// One may start another before it is stopped, so they are listed until none is new.
void job_pause(HANDLE job, Members *paused) {
    for (int done = paused->count; add_members(job, paused), done < paused->count;)
        while (done < paused->count)
            NtSuspendProcess(paused->at[done++]);
}

void job_resume(Members *paused) {
    while (paused->count > 0) {
        NtResumeProcess(paused->at[--paused->count]);
        CloseHandle(paused->at[paused->count]);
    }
}

void job_kill(HANDLE job) {
    Members members = {0};
    add_members(job, &members);
    TerminateJobObject(job, STATUS_FAILED);
    for (int i = 0; i < members.count; i++) {
        WaitForSingleObject(members.at[i], DYING_MS);
        CloseHandle(members.at[i]);
    }
}
