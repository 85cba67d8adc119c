// The file is YAML as Ruby writes it, of which only these lines matter:
//
//   submission_123:
//     :submitters:
//     - :name: Ann Lee
//       :sid: '1234'
//       :email: ann@example.edu
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/entrants/lms.h"
#include "adapters/core/io/text/print.h"
#include "config/textfile.h"

typedef struct {
    Words names, *texts;
    LmsName *parsed;
    LmsName *submission; // that is being described, or NULL
    bool in_submitters;
    const char *name, *sid, *email; // of the student that is being described; "" if absent
} Reader;

// A scalar that is plain, in single quotes, or in double quotes with JSON's escapes.
static const char *unquoted(char *scalar, Words *texts) {
    json_t *json = *scalar == '"' ? json_loads(scalar, JSON_DECODE_ANY, NULL) : NULL;
    char *text = (char *)words_append(texts, json ? json_string_value(json) : scalar), *to = text;
    json_decref(json);
    if (*scalar != '\'')
        return text;
    for (const char *at = scalar + 1; *at && (*at != '\'' || *++at == '\''); at++)
        *to++ = *at;
    *to = '\0';
    return text;
}

static const char *joined(const char *list, const char *glue, const char *item, Words *texts) {
    return words_adopt(texts, text_format("%s%s%s", list, *list && *item ? glue : "", item));
}

static void end_student(Reader *reader) {
    LmsName *own = reader->submission;
    if (own && (*reader->name || *reader->sid || *reader->email)) {
        const char *id = *reader->sid ? reader->sid : reader->email;
        *own =
            (LmsName){joined(own->student ? own->student : "", " & ", reader->name, reader->texts),
                      joined(own->student ? own->id : "", ",", id, reader->texts), "", ""};
    }
    reader->name = reader->sid = reader->email = "";
}

static void read_line(Reader *reader, char *line) {
    line[strcspn(line, "\n")] = '\0';
    size_t indent = strspn(line, " -");
    if (indent < 4 || line[2] == '-')
        end_student(reader);
    char *key = text_trim(line + indent), *value = strstr(key, ": ");
    if (indent == 0 && *key) {
        key[strlen(key) - 1] = '\0';
        int index = words_index(reader->names, key);
        reader->submission = index < 0 ? NULL : &reader->parsed[index];
    } else if (indent == 2) {
        reader->in_submitters = text_equal(key, ":submitters:");
    } else if (indent == 4 && reader->in_submitters && value) {
        const char **field = text_after(key, ":name:")    ? &reader->name
                             : text_after(key, ":sid:")   ? &reader->sid
                             : text_after(key, ":email:") ? &reader->email
                                                          : NULL;
        if (field)
            *field = unquoted(text_trim(value + 1), reader->texts);
    }
}

bool gradescope_name_students(const char *folder, Words names, LmsName *parsed, Words *texts) {
    if (words_index(names, GRADESCOPE_METADATA) < 0)
        return false;
    Reader reader = {names, texts, parsed, .name = "", "", ""};
    char *path = text_format("%s/" GRADESCOPE_METADATA, folder), *line = NULL;
    TextFile file;
    Error error;
    bool opened = textfile_open(&file, path, &error);
    for (; opened && (line = textfile_line(&file)) && *line; free(line))
        read_line(&reader, line);
    end_student(&reader);
    if (!line)
        print_warning("some students' names are missing: " GRADESCOPE_METADATA ": %s",
                      opened ? file.problem : error.text);
    free(line);
    textfile_close(&file);
    free(path);
    return true;
}
