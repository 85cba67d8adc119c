#include "adapters/study/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "config/textfile.h"
#include "protocol/base/text.h"

void section_say(Section *section, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    words_append(&section->paragraphs, text);
    free(text);
}

void section_warn(Section *section, const Error *problem) {
    char *text = markdown_text(problem->text);
    section_say(section, "Warning: %s.", text);
    fprintf(stderr, "warning: %s\n", problem->text);
    free(text);
}

// The first value of this key in Linux's description of the processor, or NULL.
static char *cpu_fact(const char *key) {
    Words lines;
    char *value = NULL;
    textfile_lines("/proc/cpuinfo", &lines, &(Error){0});
    for (size_t i = 0; !value && i < lines.count; i++)
        if (text_after(lines.at[i], key) && strchr(lines.at[i], ':'))
            value = markdown_text(text_trim(strchr(lines.at[i], ':') + 1));
    words_clear(&lines);
    return value;
}

static void write_machine(FILE *out) {
    struct utsname system = {0};
    uname(&system);
    char *model = cpu_fact("model name"), *speed = cpu_fact("cpu MHz");
    fprintf(out, "CPU: %s", model ? model : system.machine);
    if (speed)
        fprintf(out, " at %.0f MHz", strtod(speed, NULL));
    fprintf(out, ", %ld logical cores, under %s", sysconf(_SC_NPROCESSORS_ONLN), system.sysname);
    double load;
    if (getloadavg(&load, 1) == 1)
        fprintf(out, ", with a load average of %.1f at the start", load);
    fputs(".\n", out);
    free(model);
    free(speed);
}

static void make_folders(const char *path) {
    char *part = text_copy(path);
    for (char *slash = part; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(part, 0777);
    }
    free(part);
}

static FILE *create(const Paper *paper, const char *name, const char *ending, Error *error) {
    char *path = text_format("%s/%s.%s", paper->folder, name, ending);
    make_folders(path);
    FILE *file = fopen(path, paper->overwrite ? "w" : "wx");
    if (!file && errno == EEXIST)
        error_set(error, "%s exists: choose another folder with --out, or add --overwrite", path);
    else if (!file)
        error_set(error, "%s: %s", path, strerror(errno));
    free(path);
    return file;
}

static bool saved(const Paper *paper, FILE *file, Error *error) {
    return (fflush(file) == 0 && !ferror(file)) ||
           fail(error, "cannot write in %s: %s", paper->folder, strerror(errno));
}

bool paper_open(Paper *paper, const char *game, const char *command, Error *error) {
    if (!(paper->report = create(paper, "report", "md", error)))
        return false;
    char *shown = text_copy(command);
    text_make_printable(shown);
    fprintf(paper->report, "# Measurements of %s\n\nMade by Plywood %s with\n\n    %s\n\n", game,
            PLYWOOD_VERSION, shown);
    free(shown);
    write_machine(paper->report);
    write_machine(stdout);
    fflush(stdout);
    return saved(paper, paper->report, error);
}

// With a NULL plot, writes the table.
static bool write_file(Paper *paper, const Section *section, const Chart *plot, Error *error) {
    FILE *file = create(paper, plot ? plot->file : section->file, plot ? "svg" : "csv", error);
    if (!file)
        return false;
    if (plot) {
        chart_write(file, plot, section->title);
        fprintf(paper->report, "\n![%s](%s.svg)\n", plot->y_title, plot->file);
    } else {
        text_table_write_csv(file, &section->table);
        fprintf(paper->report, "\nData: [%s.csv](%s.csv)\n", section->file, section->file);
    }
    bool ok = saved(paper, file, error);
    fclose(file);
    return ok;
}

static bool write_section(Paper *paper, const Section *section, Error *error) {
    printf("\n%s\n", section->title);
    text_table_write_text(stdout, &section->table);
    fflush(stdout);
    fprintf(paper->report, "\n## %s\n\n", section->title);
    for (size_t i = 0; i < section->paragraphs.count; i++)
        fprintf(paper->report, "%s\n\n", section->paragraphs.at[i]);
    text_table_write_markdown(paper->report, &section->table);
    bool ok = write_file(paper, section, NULL, error);
    for (size_t i = 0; ok && i < COUNT(section->plots); i++)
        ok =
            !section->plots[i].point_count || write_file(paper, section, &section->plots[i], error);
    return ok && saved(paper, paper->report, error);
}

bool paper_add(Paper *paper, Section *section, bool measured, Error *error) {
    bool ok = measured && write_section(paper, section, error);
    for (size_t i = 0; i < COUNT(section->plots); i++)
        chart_free(&section->plots[i]);
    words_clear(&section->paragraphs);
    text_table_free(&section->table);
    return ok;
}

void paper_close(Paper *paper) {
    if (paper->report)
        fclose(paper->report);
}
