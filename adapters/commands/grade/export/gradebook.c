#include "adapters/commands/grade/export/gradebook.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/export/csv.h"
#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"

static const Purpose COPY = {"a marked gradebook"};

// The columns that may tell a student. Canvas's downloads have its ID, and Gradescope's the SIS
// one.
static const char *const ID_HEADINGS[] = {"ID", "SIS User ID", "SIS Login ID", "ID number",
                                          "Email address"};
static const char *const NAME_HEADINGS[] = {"SIS Login ID", "Email address", "Student",
                                            "Full name"};

typedef struct {
    const char *path;
    char *copy_path;
    Csv csv;
    CsvRow *header, *end;
    int marks;           // a column, or -1; and so are the next two
    int participants;    // Moodle's `Participant 1234`, which has the number of its downloads
    int groups;          // of a Moodle assignment that is handed in by groups
    const char *maximum; // as it is written, or ""
} Gradebook;

static int column_named(const CsvRow *header, const char *heading) {
    for (int i = 0; i < (int)header->count; i++)
        if (text_same_name(csv_text(header, i), heading))
            return i;
    return -1;
}

// The number in `Participant 1234`, whose word is in the site's language; or NULL.
static const char *participant_number(const char *text) {
    const char *number = text + strcspn(text, "0123456789");
    return number > text && *number && !number[strspn(number, "0123456789")] ? number : NULL;
}

static bool is_canvas_header(const CsvRow *row) {
    return column_named(row, "ID") >= 0 && column_named(row, "Section") >= 0;
}

// A translated worksheet is known by its first column, where every row has a participant.
static bool is_translated_header(const Gradebook *book, const CsvRow *header) {
    for (const CsvRow *row = header + 1; row < book->end; row++)
        if (*csv_text(row, 0) && !participant_number(csv_text(row, 0)))
            return false;
    return header + 1 < book->end && strchr(csv_text(header + 1, 0), ' ') &&
           !participant_number(csv_text(header, 0));
}

static bool find_header(Gradebook *book, Error *error) {
    for (book->header = book->csv.rows; book->header < book->end; book->header++) {
        book->participants = column_named(book->header, "Identifier");
        if (is_canvas_header(book->header))
            return true;
        if (book->participants < 0 && is_translated_header(book, book->header))
            book->participants = 0;
        if (book->participants >= 0)
            return true;
    }
    return fail(error,
                "%s is neither Canvas's gradebook, with the columns ID and Section, nor the "
                "grading worksheet of a Moodle assignment, with the column Identifier",
                book->path);
}

// Canvas heads an assignment's column `Title (1234)`.
static bool is_titled(const char *heading, const char *title) {
    const char *number = strrchr(heading, '(');
    size_t length = strlen(title);
    return number == heading + length + 1 && isdigit((unsigned char)number[1]) &&
           strncasecmp(heading, title, length) == 0;
}

static bool find_column(Gradebook *book, const char *name, Error *error) {
    const CsvRow *header = book->header;
    if (!name)
        return fail(error, "which column of %s? Give --column NAME", book->path);
    int found = 0;
    bool is_exact = column_named(header, name) >= 0;
    Words headings = {0};
    for (int i = 0; i < (int)header->count; i++) {
        const char *heading = words_append(&headings, csv_text(header, i));
        if (is_exact ? text_same_name(heading, name) : is_titled(heading, name)) {
            book->marks = i;
            found++;
        }
    }
    if (found > 1)
        error_set(error, "several columns are called '%s': give the whole heading", name);
    else if (found == 0)
        names_choose(NAMES_OF(headings.at, headings.count), name, "column", error);
    words_clear(&headings);
    return found == 1 || fail(error, "%s: %s", book->path, error->text);
}

static const char *maximum_of(const Gradebook *book) {
    int column = column_named(book->header, "Maximum Grade");
    for (const CsvRow *row = book->header + 1; row < book->end; row++) {
        if (*csv_text(row, column))
            return csv_text(row, column);
        if (strstr(csv_text(row, 0), "Points Possible"))
            return csv_text(row, book->marks);
    }
    return "";
}

static bool takes_marks(const Gradebook *book) {
    const char *heading = csv_text(book->header, book->marks);
    return book->marks != book->participants && names_find(NAMES(ID_HEADINGS), heading) < 0 &&
           names_find(NAMES(NAME_HEADINGS), heading) < 0 && !strstr(book->maximum, "read only");
}

// Call close_gradebook whatever the outcome.
static bool open_gradebook(Gradebook *book, const char *path, const char *column, Error *error) {
    int stem = (int)(strlen(path) - strlen(path_extension(path)));
    *book = (Gradebook){path, text_format("%.*s-marked.csv", stem, path)};
    if (!csv_read(&book->csv, path, error))
        return false;
    book->end = book->csv.rows + book->csv.count;
    if (!find_header(book, error) ||
        !find_column(book, !column && book->participants >= 0 ? "Grade" : column, error))
        return false;
    book->maximum = maximum_of(book);
    return takes_marks(book) || fail(error, "%s: the column '%s' takes no marks", path,
                                     csv_text(book->header, book->marks));
}

static void close_gradebook(Gradebook *book) {
    csv_free(&book->csv);
    free(book->copy_path);
}

bool gradebook_check(const char *path, const char *column, Error *error) {
    Gradebook book;
    bool ok =
        open_gradebook(&book, path, column, error) && output_check(book.copy_path, &COPY, error);
    close_gradebook(&book);
    return ok;
}

// A Gradescope group has its members' ids with commas between them.
static bool has_id(const Grade *grade, const char *id) {
    size_t length = id ? strlen(id) : 0;
    if (length > 2 && text_equal(id + length - 2, ".0")) // as a spreadsheet may write a number
        length -= 2;
    for (const char *at = grade->id; at && length > 0; at = strchr(at, ',')) {
        at += *at == ',';
        if (strcspn(at, ",") == length && strncasecmp(at, id, length) == 0)
            return true;
    }
    return false;
}

// A group's number is no participant's, so a group goes by its name, as does a file with no id.
static bool is_owner(const Gradebook *book, const CsvRow *row, int column, const Grade *grade) {
    const char *text = csv_text(row, column), *heading = csv_text(book->header, column);
    if (book->groups >= 0)
        return column == book->groups && text_equal(text, grade->name);
    if (!grade->id)
        return names_find(NAMES(NAME_HEADINGS), heading) >= 0 && text_same_name(text, grade->name);
    if (column == book->participants)
        return has_id(grade, participant_number(text));
    return names_find(NAMES(ID_HEADINGS), heading) >= 0 && has_id(grade, text);
}

// Under a translated heading, the groups' column is known by holding a submission's name. It comes
// after the participant and the full name.
static int find_groups(const Gradebook *book, const Grade *grades, size_t count) {
    int column = column_named(book->header, "Group");
    for (const CsvRow *row = book->header + 1; row < book->end && column < 0; row++)
        for (int i = 2; i < (int)row->count; i++)
            for (const Grade *grade = grades; grade < grades + count; grade++)
                if (grade->id && text_equal(csv_text(row, i), grade->name) &&
                    !text_equal(csv_text(row, 1), grade->name))
                    column = i;
    return column;
}

// One column tells all the students: a number in any other may be somebody else's by chance.
static int best_key(const Gradebook *book, const Grade *grades, size_t count) {
    int best = -1, most = 0;
    for (int column = 0; column < (int)book->header->count; column++) {
        int found = 0;
        for (const CsvRow *row = book->header + 1; row < book->end; row++)
            for (size_t i = 0; i < count; i++)
                found += is_owner(book, row, column, &grades[i]);
        best = found > most ? column : best;
        most = max(most, found);
    }
    return best;
}

// In the file's own style: with its decimal mark, and with quotes if the cell had them.
static char *mark_for(const Gradebook *book, const CsvCell *cell, double points) {
    char mark[32], *point;
    snprintf(mark, sizeof mark, "%.10g", round(100 * points) / 100);
    if (strchr(book->maximum, ',') && (point = strchr(mark, '.')))
        *point = ',';
    bool quoted = book->csv.bytes[cell->start] == '"' || strchr(mark, book->csv.separator);
    return text_format(quoted ? "\"%s\"" : "%s", mark);
}

static double number_in(const char *text) {
    char *copy = text_copy(text), *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    double number = NAN;
    parse_real(copy, "", -1e9, 1e9, &number, &(Error){0});
    free(copy);
    return number;
}

static bool enter_in_row(const Gradebook *book, const CsvRow *row, const Grade *grade) {
    const char *old = csv_text(row, book->marks);
    CsvCell *cell = (size_t)book->marks < row->count ? &row->cells[book->marks] : NULL;
    double points = grade_total(grade).points;
    const char *refusal = !cell                       ? "the row is too short"
                          : cell->replacement         ? "another submission has that row"
                          : text_same_name(old, "EX") ? "the student is excused"
                                                      : NULL;
    if (refusal) {
        print_warning("%s's %g points are not entered: %s", grade->name, points, refusal);
        return false;
    }
    if (*old && !(fabs(number_in(old) - points) < 0.005))
        print_warning("%s's %g points replace the mark %s", grade->name, points, old);
    cell->replacement = mark_for(book, cell, points);
    return true;
}

static void warn_of_open_tests(const Grade *grade) {
    for (const TestResult *test = grade->tests; test < grade->tests + grade->count; test++)
        if (test->status == TEST_UNMARKED && test->kind != TEST_MANUAL && test->out_of > 0)
            print_warning("%s's mark lacks the test '%s', which a person must decide", grade->name,
                          test->name);
}

// Returns the number of rows filled.
static int enter(const Gradebook *book, int key, const Grade *grade) {
    int owners = 0, filled = 0;
    for (const CsvRow *row = book->header + 1; row < book->end; row++)
        owners += is_owner(book, row, key, grade);
    if (owners == 0 || (owners > 1 && !grade->id && book->groups < 0)) {
        print_warning("%s's %g points are not entered: %s has %s for that student", grade->name,
                      grade_total(grade).points, book->path, owners ? "several rows" : "no row");
        return 0;
    }
    for (const CsvRow *row = book->header + 1; row < book->end; row++)
        filled += is_owner(book, row, key, grade) && enter_in_row(book, row, grade);
    warn_of_open_tests(grade);
    return filled;
}

static bool fill(Gradebook *book, const Grade *grades, size_t count, Error *error) {
    book->groups = book->participants < 0 ? -1 : find_groups(book, grades, count);
    int key = best_key(book, grades, count), filled = 0;
    if (key < 0)
        return fail(error, "%s has none of these students, such as %s (id %s)", book->path,
                    grades->name, grades->id ? grades->id : "unknown");
    for (size_t i = 0; i < count; i++)
        filled += enter(book, key, &grades[i]);
    GradeTotal total = grade_total(grades);
    double maximum = number_in(book->maximum);
    if (isfinite(maximum) && maximum != total.out_of)
        print_warning("the column is out of %g and the rubric out of %g; the marks are not scaled",
                      maximum, total.out_of);
    char *text = csv_format(&book->csv);
    bool ok = output_replace(book->copy_path, &COPY, text, error);
    free(text);
    if (ok)
        print_line(stderr,
                   "%s has %d marks, for students found by '%s'. They lack any manual points.",
                   book->copy_path, filled, csv_text(book->header, key));
    return ok;
}

bool gradebook_fill(const char *path, const char *column, const Grade *grades, size_t count,
                    Error *error) {
    Gradebook book;
    bool ok = open_gradebook(&book, path, column, error) && fill(&book, grades, count, error);
    close_gradebook(&book);
    return ok;
}
