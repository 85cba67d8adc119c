#include "adapters/commands/study/report.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/io/loop.h"
#include "protocol/os/file.h"
#include "protocol/os/machine.h"

void section_warn(Section *section, const char *problem) {
    if (loop_interrupted())
        return;
    char *text = markdown_text(problem);
    section_say(section, "Warning: %s.", text);
    print_warning("%s", problem);
    free(text);
}

static void write_machine(FILE *out) {
    Machine machine = this_machine();
    char *cpu = markdown_text(machine.cpu);
    fprintf(out, "CPU: %s", cpu);
    if (machine.mhz > 0)
        fprintf(out, " at %.0f MHz", machine.mhz);
    fprintf(out, ", %d logical cores, under %s", machine.cores, machine.system);
    if (machine.load >= 0)
        fprintf(out, ", with a load average of %.1f at the start", machine.load);
    fputs(".\n", out);
    free(cpu);
}

static bool save(const Report *report, const char *name, const char *ending, const char *text,
                 bool may_exist, Error *error) {
    char *path = text_format("%s/%s.%s", report->folder, name, ending);
    bool ok =
        (may_exist || !path_exists(path) ||
         fail(error, "%s exists: choose another folder with --out, or add --overwrite", path)) &&
        path_make_parents(path, error) && file_write(path, text, may_exist, error);
    free(path);
    return ok;
}

// A builder gives its text only at its end, so a new one goes on from there.
static bool save_markdown(Report *report, bool may_exist, Error *error) {
    char *text = text_end(&report->markdown);
    fputs(text, text_begin(&report->markdown));
    bool ok = save(report, "report", "md", text, may_exist, error);
    free(text);
    return ok;
}

bool report_open(Report *report, const char *game, const char *command, Error *error) {
    text_begin(&report->markdown);
    char *shown = text_printable(command);
    fprintf(report->markdown.out, "# Measurements of %s\n\nMade by Plywood %s with\n\n    %s\n\n",
            game, PLYWOOD_VERSION, shown);
    free(shown);
    write_machine(report->markdown.out);
    if (!save_markdown(report, report->overwrite, error))
        return false;
    write_machine(stdout);
    fflush(stdout);
    return true;
}

// With a NULL chart, writes the table.
static bool write_file(Report *report, const Section *section, const Chart *chart, Error *error) {
    TextBuilder builder;
    FILE *file = text_begin(&builder);
    if (chart) {
        chart_write(file, chart, section->title);
        fprintf(report->markdown.out, "\n![%s](%s.svg)\n", chart->y_title, chart->file);
    } else {
        text_table_write_csv(file, &section->table);
        fprintf(report->markdown.out, "\nData: [%s.csv](%s.csv)\n", section->file, section->file);
    }
    char *text = text_end(&builder);
    bool ok = save(report, chart ? chart->file : section->file, chart ? "svg" : "csv", text,
                   report->overwrite, error);
    free(text);
    return ok;
}

static bool write_section(Report *report, const Section *section, Error *error) {
    printf("\n%s\n", section->title);
    text_table_write_text(stdout, &section->table);
    fflush(stdout);
    fprintf(report->markdown.out, "\n## %s\n\n", section->title);
    for (size_t i = 0; i < section->paragraphs.count; i++)
        fprintf(report->markdown.out, "%s\n\n", section->paragraphs.at[i]);
    text_table_write_markdown(report->markdown.out, &section->table);
    bool ok = write_file(report, section, NULL, error);
    for (size_t i = 0; ok && i < COUNT(section->charts); i++)
        ok = !section->charts[i].point_count ||
             write_file(report, section, &section->charts[i], error);
    return ok && save_markdown(report, true, error);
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
    if (report->markdown.out)
        free(text_end(&report->markdown));
}
