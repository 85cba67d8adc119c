#include "adapters/core/arena/entrants/lms.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

static const char MOODLE_MARK[] = "_assignsubmission_";

// An uploaded file, or the page that stands for a text or a link.
#define CANVAS_FILE "_(([1-9][0-9]*)_(.+)|(text|link)\\.html)$"

enum { CANVAS_NAMED, CANVAS_ANONYMOUS, CANVAS_SUFFIX, PATTERN_COUNT };
static const char *const PATTERNS[PATTERN_COUNT] = {
    [CANVAS_NAMED] = "_(late_)?([1-9][0-9]*)" CANVAS_FILE,
    [CANVAS_ANONYMOUS] = "^(late_)?anon_([a-z0-9]{5})" CANVAS_FILE,
    // -1 to -7, and then a UUID, before an extension such as .py or .tar.gz.
    [CANVAS_SUFFIX] = "-([1-7]|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})"
                      "((\\.[a-z][a-z0-9]*)*\\.[a-z0-9]*)?$"};

// The groups of the first two patterns, and of the third.
enum { LATE = 1, ID, PAGE, UPLOAD, UPLOADED_NAME, GROUP_COUNT };
enum { EXTENSION = 3 };

// A group's number is below this, and a user's id hardly ever is.
enum { MOST_GROUPS = 100 };

typedef struct {
    regex_t patterns[PATTERN_COUNT];
    Words *texts;
} Parser;

// `group_7_21_902_ai.py` may be from user 21 of group_7, or be the file 902_ai.py of user 7. So a
// Canvas name has up to two readings. An absent one has no student.
typedef struct {
    LmsName first, second;
} Readings;

static const char *keep(const Parser *parser, const char *start, const char *end) {
    return words_adopt(parser->texts, text_format("%.*s", (int)(end - start), start));
}

bool is_moodle_name(const char *name) {
    return strstr(name, MOODLE_MARK) != NULL;
}

static LmsName read_moodle(const Parser *parser, const char *name) {
    const char *mark = strstr(name, MOODLE_MARK), *id = mark;
    while (id > name && id[-1] >= '0' && id[-1] <= '9')
        id--;
    bool has_id = id < mark && id > name && id[-1] == '_';
    const char *plugin_end = strchr(mark + strlen(MOODLE_MARK), '_');
    const char *file = plugin_end ? words_append(parser->texts, plugin_end + 1) : "";
    return (LmsName){keep(parser, name, has_id ? id - 1 : mark),
                     has_id ? keep(parser, id, mark) : "", file, file};
}

static const char *without_suffix(const Parser *parser, const char *file) {
    regmatch_t groups[GROUP_COUNT];
    if (regexec(&parser->patterns[CANVAS_SUFFIX], file, GROUP_COUNT, groups, 0) != 0 ||
        groups[0].rm_so == 0)
        return file;
    const char *extension = groups[EXTENSION].rm_so < 0 ? "" : file + groups[EXTENSION].rm_so;
    return words_adopt(parser->texts, text_format("%.*s%s", (int)groups[0].rm_so, file, extension));
}

// Takes the first match at or after `*from`, and moves that to where a rival reading would begin.
static LmsName read_canvas(const Parser *parser, int pattern, const char *name, const char **from) {
    regmatch_t groups[GROUP_COUNT];
    const char *text = *from;
    if (!text || regexec(&parser->patterns[pattern], text, GROUP_COUNT, groups, 0) != 0)
        return (LmsName){0};
    const char *id = text + groups[ID].rm_so, *id_end = text + groups[ID].rm_eo;
    bool is_upload = groups[UPLOAD].rm_so >= 0;
    const char *file =
        words_append(parser->texts, text + groups[is_upload ? UPLOADED_NAME : PAGE].rm_so);
    *from = groups[LATE].rm_so < 0 ? id_end : NULL;
    return (LmsName){pattern == CANVAS_ANONYMOUS ? keep(parser, id - strlen("anon_"), id_end)
                                                 : keep(parser, name, text + groups[0].rm_so),
                     keep(parser, id, id_end), file, without_suffix(parser, file),
                     is_upload ? strtoll(text + groups[UPLOAD].rm_so, NULL, 10) : 0};
}

static Readings readings_of(const Parser *parser, const char *name) {
    if (is_moodle_name(name))
        return (Readings){read_moodle(parser, name)};
    const char *from = name;
    LmsName first = read_canvas(parser, CANVAS_ANONYMOUS, name, &from);
    if (!first.student)
        first = read_canvas(parser, CANVAS_NAMED, name, &from);
    // In a rival reading, the number that was the file's id is the user's.
    const char *rival = from;
    LmsName second = read_canvas(parser, CANVAS_NAMED, name, &from);
    bool is_rival = second.student && name + strlen(second.student) == rival;
    return (Readings){first, is_rival ? second : (LmsName){0}};
}

static bool same_student(const LmsName *a, const LmsName *b) {
    return a->student && b->student && text_equal(a->id, b->id) &&
           text_equal(a->student, b->student);
}

// No two files of a user have the same id, and the files of one assignment have ids close together.
static bool is_second_reading(const Readings *own, const Readings *all, size_t count) {
    int64_t first_gap = INT64_MAX, second_gap = INT64_MAX;
    for (const Readings *other = all; other < all + count; other++) {
        if (other != own && same_student(&own->first, &other->first) &&
            (!other->second.student || other->second.upload != own->second.upload ||
             other->first.upload != own->first.upload))
            return other->second.student && other->first.upload == own->first.upload;
        if (other->first.upload && !other->second.student) {
            first_gap = min64(first_gap, llabs(other->first.upload - own->first.upload));
            second_gap = min64(second_gap, llabs(other->first.upload - own->second.upload));
        }
    }
    if (!own->second.upload)
        return true;
    if (first_gap != second_gap)
        return second_gap < first_gap;
    return strtoll(own->first.id, NULL, 10) < MOST_GROUPS && own->second.upload > own->first.upload;
}

// Other names can look like Canvas's, as hw_2024_1_smith.py and hw_2024_1_jones.py do. But Canvas
// gives a user's id one name, and a file's id one file, which may have been unpacked beside itself.
static bool contradicts(const LmsName *a, const LmsName *b) {
    return a->upload && b->upload && text_equal(a->id, b->id) &&
           (!text_equal(a->student, b->student) ||
            (a->upload == b->upload && !text_after(a->file, b->file) &&
             !text_after(b->file, a->file)));
}

static bool supersedes(const LmsName *later, const LmsName *earlier) {
    return earlier->upload && later->upload > earlier->upload && same_student(later, earlier) &&
           text_equal(later->original, earlier->original);
}

static void compare_uploads(LmsName *parsed, size_t count) {
    for (LmsName *own = parsed; own < parsed + count; own++) {
        bool is_lookalike = false;
        for (const LmsName *other = parsed; other < parsed + count; other++) {
            is_lookalike |= own->student && other->student && contradicts(own, other);
            own->is_superseded |= supersedes(other, own);
        }
        for (LmsName *other = parsed; is_lookalike && other < parsed + count; other++)
            if (other->upload && text_equal(other->id, own->id))
                other->student = NULL;
    }
}

LmsName *lms_parse(Words names, Words *texts) {
    Parser parser = {.texts = texts};
    for (int i = 0; i < PATTERN_COUNT; i++)
        if (regcomp(&parser.patterns[i], PATTERNS[i], REG_EXTENDED | REG_ICASE) != 0)
            must_exist(NULL); // only for want of memory
    Readings *all = allocate(names.count, sizeof *all);
    for (size_t i = 0; i < names.count; i++)
        all[i] = readings_of(&parser, names.at[i]);
    LmsName *parsed = allocate(names.count, sizeof *parsed);
    for (size_t i = 0; i < names.count; i++) {
        bool second = all[i].first.student && all[i].second.student &&
                      is_second_reading(&all[i], all, names.count);
        parsed[i] = second ? all[i].second : all[i].first;
    }
    compare_uploads(parsed, names.count);
    free(all);
    for (int i = 0; i < PATTERN_COUNT; i++)
        regfree(&parser.patterns[i]);
    return parsed;
}
