#include "adapters/commands/study/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/io/loop.h"
#include "adapters/core/io/text/print.h"
#include "config/textfile.h"

void section_warn(Section *section, const char *problem) {
    if (loop_interrupted())
        return;
    char *text = markdown_text(problem);
    section_say(section, "Warning: %s.", text);
    print_warning("%s", problem);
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

static FILE *create(const Report *report, const char *name, const char *ending, Error *error) {
    char *path = text_format("%s/%s.%s", report->folder, name, ending);
    path_make_parents(path, error); // if it fails, so does fopen
    FILE *file = fopen(path, report->overwrite ? "w" : "wx");
    if (!file && errno == EEXIST)
        error_set(error, "%s exists: choose another folder with --out, or add --overwrite", path);
    else if (!file)
        error_set_errno(error, path);
    free(path);
    return file;
}

static bool saved(const Report *report, FILE *file, Error *error) {
    return (fflush(file) == 0 && !ferror(file)) ||
           fail(error, "cannot write in %s: %s", report->folder, strerror(errno));
}

bool report_open(Report *report, const char *game, const char *command, Error *error) {
    if (!(report->file = create(report, "report", "md", error)))
        return false;
    char *shown = text_printable(command);
    fprintf(report->file, "# Measurements of %s\n\nMade by Plywood %s with\n\n    %s\n\n", game,
            PLYWOOD_VERSION, shown);
    free(shown);
    write_machine(report->file);
    write_machine(stdout);
    fflush(stdout);
    return saved(report, report->file, error);
}

// With a NULL chart, writes the table.
static bool write_file(Report *report, const Section *section, const Chart *chart, Error *error) {
    FILE *file = create(report, chart ? chart->file : section->file, chart ? "svg" : "csv", error);
    if (!file)
        return false;
    if (chart) {
        chart_write(file, chart, section->title);
        fprintf(report->file, "\n![%s](%s.svg)\n", chart->y_title, chart->file);
    } else {
        text_table_write_csv(file, &section->table);
        fprintf(report->file, "\nData: [%s.csv](%s.csv)\n", section->file, section->file);
    }
    bool ok = saved(report, file, error);
    fclose(file);
    return ok;
}

static bool write_section(Report *report, const Section *section, Error *error) {
    printf("\n%s\n", section->title);
    text_table_write_text(stdout, &section->table);
    fflush(stdout);
    fprintf(report->file, "\n## %s\n\n", section->title);
    for (size_t i = 0; i < section->paragraphs.count; i++)
        fprintf(report->file, "%s\n\n", section->paragraphs.at[i]);
    text_table_write_markdown(report->file, &section->table);
    bool ok = write_file(report, section, NULL, error);
    for (size_t i = 0; ok && i < COUNT(section->charts); i++)
        ok = !section->charts[i].point_count ||
             write_file(report, section, &section->charts[i], error);
    return ok && saved(report, report->file, error);
}

bool report_add(Report *report, Section *section, bool measured, Error *error) {
    bool ok = (!loop_interrupted() || fail(error, "interrupted")) && measured &&
              write_section(report, section, error);
    for (size_t i = 0; i < COUNT(section->charts); i++)
        chart_free(&section->charts[i]);
    words_clear(&section->paragraphs);
    text_table_free(&section->table);
    return ok;
}

void report_close(Report *report) {
    if (report->file)
        fclose(report->file);
}
