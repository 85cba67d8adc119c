#include "protocol/os/posix/process_tree.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/text.h"

static FILE *open_proc(pid_t pid, const char *name) {
    char path[384];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
    return fopen(path, "re");
}

bool tree_is_known(void) {
    return access("/proc/thread-self/children", R_OK) == 0;
}

// Each thread has its own list of children.
static void add_children(Tree *tree, pid_t parent) {
    char path[320], number[24];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)parent);
    DIR *threads = opendir(path);
    for (const struct dirent *thread; threads && (thread = readdir(threads));) {
        snprintf(path, sizeof path, "task/%s/children", thread->d_name);
        FILE *list = *thread->d_name == '.' ? NULL : open_proc(parent, path);
        while (list && tree->count < LARGEST_TREE && fscanf(list, "%23s", number) == 1)
            tree->at[tree->count++] = (pid_t)strtol(number, NULL, 10);
        if (list)
            fclose(list);
    }
    if (threads)
        closedir(threads);
}

// Breadth first: the list is its own queue.
Tree tree_below(pid_t ancestor) {
    Tree tree = {0};
    add_children(&tree, ancestor);
    for (int i = 0; i < tree.count && tree.count < LARGEST_TREE; i++)
        add_children(&tree, tree.at[i]);
    return tree;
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

double own_cpu_ms(pid_t pid) {
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
#endif
    (void)pid;
    return 0;
}

double tree_cpu_ms(pid_t ancestor) {
    Tree tree = tree_below(ancestor);
    double total = ended_children_ms(ancestor);
    for (int i = 0; i < tree.count; i++)
        total += ended_children_ms(tree.at[i]) + own_cpu_ms(tree.at[i]);
    return total;
}

int64_t tree_tasks(const Tree *tree) {
    int64_t total = 0;
    for (int i = 0; i < tree->count; i++)
        total += max64(read_field(tree->at[i], "status", "Threads:"), 1);
    return total;
}

// Resident sizes count a page once for each process that shares it. Proportional sizes (PSS) divide
// it among them, but are slow to read, so they only confirm an excess.
bool tree_exceeds(const Tree *tree, int64_t megabytes) {
    int64_t limit_kb = 1024 * megabytes, resident = 0, proportional = 0;
    for (int i = 0; i < tree->count; i++) {
        int64_t peak = read_field(tree->at[i], "status", "VmHWM:");
        if (peak > limit_kb)
            return true;
        resident += max64(peak, 0);
    }
    for (int i = 0; resident > limit_kb && i < tree->count; i++) {
        int64_t share = read_field(tree->at[i], "smaps_rollup", "Pss:");
        proportional += share >= 0 ? share : max64(read_field(tree->at[i], "status", "VmRSS:"), 0);
    }
    return proportional > limit_kb;
}
