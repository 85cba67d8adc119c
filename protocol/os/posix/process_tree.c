#include "protocol/os/posix/process_tree.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/text.h"

enum { NAME_SIZE = 48, STAT_SIZE = 1024 };
enum { STATE_FIELD = 3, CUTIME_FIELD = 16 }; // cstime follows cutime

static FILE *open_proc(pid_t pid, const char *name) {
    char path[384];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
    return fopen(path, "re");
}

bool tree_is_known(void) {
    return access("/proc/thread-self/children", R_OK) == 0;
}

static DIR *open_threads(pid_t pid) {
    char path[48];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)pid);
    return opendir(path);
}

// Gives the name of the next thread's file, for open_proc. After the last it closes the list.
static bool next_thread(DIR *threads, const char *file, char name[NAME_SIZE]) {
    for (const struct dirent *thread; threads && (thread = readdir(threads));)
        if (*thread->d_name != '.')
            return snprintf(name, NAME_SIZE, "task/%.20s/%s", thread->d_name, file) > 0;
    if (threads)
        closedir(threads);
    return false;
}

// Each thread has its own list of children.
static void add_children(Tree *tree, pid_t parent) {
    char name[NAME_SIZE], number[24];
    for (DIR *threads = open_threads(parent); next_thread(threads, "children", name);) {
        FILE *list = open_proc(parent, name);
        while (list && tree->count < LARGEST_TREE && fscanf(list, "%23s", number) == 1)
            tree->at[tree->count++] = (pid_t)strtol(number, NULL, 10);
        if (list)
            fclose(list);
    }
}

// Breadth first: the list is its own queue. A process gets the signal, unless that is 0, before its
// children are listed, so one that is being stopped or killed starts none unseen.
static Tree walk(pid_t ancestor, int number) {
    Tree tree = {0};
    add_children(&tree, ancestor);
    for (int i = 0; i < tree.count; i++) {
        if (number)
            kill(tree.at[i], number);
        add_children(&tree, tree.at[i]);
    }
    return tree;
}

Tree tree_below(pid_t ancestor) {
    return walk(ancestor, 0);
}

int tree_signal(pid_t ancestor, int number) {
    return walk(ancestor, number).count;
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

// A field of a stat file, and those after it; or NULL. They are numbered as in proc(5), and counted
// from the name's ')', as a name may hold blanks.
static char *stat_field(pid_t pid, const char *name, int number, char line[STAT_SIZE]) {
    FILE *file = open_proc(pid, name);
    line[file ? fread(line, 1, STAT_SIZE - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    char *field = strrchr(line, ')');
    for (int i = 2; field && i < number; i++)
        field = strchr(field + 1, ' ');
    return field ? field + 1 : NULL;
}

double ended_children_ms(pid_t pid) {
    char line[STAT_SIZE], *field = stat_field(pid, "stat", CUTIME_FIELD, line);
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

double tree_cpu_ms(const Tree *tree) {
    double total = 0;
    for (int i = 0; i < tree->count; i++)
        total += ended_children_ms(tree->at[i]) + own_cpu_ms(tree->at[i]);
    return total;
}

bool tree_is_runnable(const Tree *tree) {
    char name[NAME_SIZE], line[STAT_SIZE];
    bool found = false;
    for (int i = tree->count; !found && i-- > 0;)
        for (DIR *threads = open_threads(tree->at[i]); next_thread(threads, "stat", name);) {
            const char *state = found ? NULL : stat_field(tree->at[i], name, STATE_FIELD, line);
            found |= state && *state == 'R';
        }
    return found;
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
