#include "adapters/core/arena/entrants/lms.h"

#include <regex.h>
#include <stdio.h>

enum { GROUPS = 8 };

// The numbers are those of the pattern's groups.
static const struct {
    const char *pattern;
    int student, id, stem, extension;
} STYLES[] = {
    {"^(.+)_([0-9]+)_assignsubmission_[a-z]+_?(.*)()$", 1, 2, 3, 4},
    // Canvas renames a second upload of ai.py to ai-1.py.
    {"^([^_]+)_(late_)?([0-9]+)_[0-9]+_(.+)-[0-9]+(\\.[a-z0-9]+)$", 1, 3, 4, 5},
    {"^([^_]+)_(late_)?([0-9]+)_[0-9]+_(.+)()$", 1, 3, 4, 5},
};

// The arguments of a "%.*s".
#define GROUP(number)                                                                              \
    (int)(groups[number].rm_eo - groups[number].rm_so), name + groups[number].rm_so

bool lms_parse(const char *name, LmsName *parsed) {
    for (size_t i = 0; i < COUNT(STYLES); i++) {
        regex_t regex;
        regmatch_t groups[GROUPS];
        if (regcomp(&regex, STYLES[i].pattern, REG_EXTENDED | REG_ICASE) != 0)
            continue;
        bool matches = regexec(&regex, name, GROUPS, groups, 0) == 0;
        regfree(&regex);
        if (!matches)
            continue;
        snprintf(parsed->student, sizeof parsed->student, "%.*s", GROUP(STYLES[i].student));
        snprintf(parsed->id, sizeof parsed->id, "%.*s", GROUP(STYLES[i].id));
        snprintf(parsed->file, sizeof parsed->file, "%.*s%.*s", GROUP(STYLES[i].stem),
                 GROUP(STYLES[i].extension));
        return true;
    }
    return false;
}
