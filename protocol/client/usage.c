#include "protocol/client/usage.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/text.h"

// A walk of the process tree ends here, so that a fork bomb cannot keep it going.
enum { MOST_VISITS = 600 };

static FILE *open_proc(pid_t pid, const char *name) {
    char path[384];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
    return fopen(path, "re");
}

bool usage_is_known(void) {
    return access("/proc/thread-self/children", R_OK) == 0;
}

// Each thread has its own list of children.
void for_each_child(pid_t parent, void (*visit)(pid_t child, void *context), void *context) {
    char path[320], number[24];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)parent);
    DIR *threads = opendir(path);
    for (const struct dirent *thread; threads && (thread = readdir(threads));) {
        snprintf(path, sizeof path, "task/%s/children", thread->d_name);
        FILE *list = *thread->d_name == '.' ? NULL : open_proc(parent, path);
        while (list && fscanf(list, "%23s", number) == 1)
            visit((pid_t)strtol(number, NULL, 10), context);
        if (list)
            fclose(list);
    }
    if (threads)
        closedir(threads);
}

typedef struct {
    pid_t at[MOST_VISITS];
    int count;
} Descendants;

static void add_descendant(pid_t child, void *context) {
    Descendants *found = context;
    if (found->count < MOST_VISITS)
        found->at[found->count++] = child;
}

// Breadth first: the list is its own queue.
static Descendants descendants_of(pid_t ancestor) {
    Descendants found = {0};
    for_each_child(ancestor, add_descendant, &found);
    for (int i = 0; i < found.count && found.count < MOST_VISITS; i++)
        for_each_child(found.at[i], add_descendant, &found);
    return found;
}

// The number in a line such as "VmRSS: 1234 kB", or -1.
static int64_t read_field(pid_t pid, const char *name, const char *key) {
    FILE *file = open_proc(pid, name);
    int64_t value = -1;
    for (char line[256]; file && value < 0 && fgets(line, sizeof line, file);)
        if (text_after(line, key))
            value = strtoll(line + strlen(key), NULL, 10);
    if (file)
        fclose(file);
    return value;
}

// cutime and cstime of proc(5). They are counted from the name's ')', as a name may hold blanks.
static double ended_children_ms(pid_t pid) {
    enum { FIELDS_BEFORE_CUTIME = 14 };
    char line[1024] = "";
    FILE *file = open_proc(pid, "stat");
    char *field = file && fread(line, 1, sizeof line - 1, file) ? strrchr(line, ')') : NULL;
    if (file)
        fclose(file);
    for (int i = 0; field && i < FIELDS_BEFORE_CUTIME; i++)
        field = strchr(field + 1, ' ');
    if (!field)
        return 0;
    double ticks = strtod(field, &field);
    return 1000 * (ticks + strtod(field, NULL)) / (double)sysconf(_SC_CLK_TCK);
}

double usage_own_cpu_ms(pid_t pid) {
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
#endif
    (void)pid;
    return 0;
}

double usage_cpu_ms(pid_t ancestor) {
    Descendants all = descendants_of(ancestor);
    double total = ended_children_ms(ancestor);
    for (int i = 0; i < all.count; i++)
        total += ended_children_ms(all.at[i]) + usage_own_cpu_ms(all.at[i]);
    return total;
}

int64_t usage_tasks(pid_t ancestor) {
    Descendants all = descendants_of(ancestor);
    int64_t total = 0;
    for (int i = 0; i < all.count; i++)
        total += max64(read_field(all.at[i], "status", "Threads:"), 1);
    return total;
}

// Resident sizes count a page once for each process that shares it. Proportional sizes (PSS) divide
// it among them, but are slow to read, so they only confirm an excess.
bool usage_exceeds(pid_t ancestor, int64_t megabytes) {
    Descendants all = descendants_of(ancestor);
    int64_t limit_kb = 1024 * megabytes, resident = 0, proportional = 0;
    for (int i = 0; i < all.count; i++) {
        int64_t peak = read_field(all.at[i], "status", "VmHWM:");
        if (peak > limit_kb)
            return true;
        resident += max64(peak, 0);
    }
    for (int i = 0; resident > limit_kb && i < all.count; i++) {
        int64_t share = read_field(all.at[i], "smaps_rollup", "Pss:");
        proportional += share >= 0 ? share : max64(read_field(all.at[i], "status", "VmRSS:"), 0);
    }
    return proportional > limit_kb;
}
