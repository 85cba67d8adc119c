// One table per subcommand gives its flags, the keys of its INI section, and its --help.
#pragma once

#include "config/config.h"
#include "protocol/base/pairs.h"
#include "protocol/base/text.h"
#include "protocol/base/words.h"

typedef enum {
    FLAG_SWITCH,
    FLAG_INTEGER,
    FLAG_REAL,
    FLAG_TEXT,
    FLAG_CHOICE,
    FLAG_CALL,
    FLAG_GROUP,
    FLAG_REFUSED,
    FLAG_NOTED
} FlagType;

// `origin` is "file:line: ", or "" on the command line.
typedef bool (*FlagCall)(void *target, const char *value, const char *origin, Error *error);

typedef struct {
    const char *name, *argument, *help; // without help, it is left out of --help
    FlagType type;
    void *target;
    double low, high;
    Names choices;
    FlagCall call;
    // Optional, for a call or a group: whether a word of the command line still belongs to this
    // flag. `place` counts the flag's words from 0.
    bool (*takes)(const char *word, size_t place);
} Flag;

// The targets are a bool, an int64_t, a double, a const char * and an int.
#define SWITCH_FLAG(target) .type = FLAG_SWITCH, target
#define INTEGER_FLAG(target, low, high) .type = FLAG_INTEGER, target, low, high
#define REAL_FLAG(target, low, high) .type = FLAG_REAL, target, low, high
#define TEXT_FLAG(target) .type = FLAG_TEXT, target
#define CHOICE_FLAG(target, names) .type = FLAG_CHOICE, target, 0, 0, NAMES(names)
#define CALL_FLAG(target, function) .type = FLAG_CALL, target, 0, 0, {0}, function

// A group is followed by any number of NAME=VALUE words. The function is called with NULL first,
// and then with each word. It needs at least one, unless its `argument` is in [brackets].
#define GROUP_FLAG(target, function) .type = FLAG_GROUP, target, 0, 0, {0}, function

// A flag that other tools have and we lack. Giving the first kind is an error, with this reason.
// The second is only about how things are shown, so it gets a warning.
#define REFUSED_FLAG(reason) .type = FLAG_REFUSED, (void *)(reason)
#define NOTED_FLAG(reason) .type = FLAG_NOTED, (void *)(reason)

typedef struct CommandLine {
    const char *name; // of the subcommand, and of its INI section
    const char *usage, *summary, *example;
    bool single_dash; // show flags as -flag; either form is always accepted
    const Flag *flags;
    size_t flag_count;

    // Optional: takes the entries of other sections.
    bool (*other_entry)(void *context, const ConfigEntry *entry, Error *error);
    void *context;
    Pairs *rules; // optional: takes the entries of [rules]

    bool without_engine;    // so without --option and --log
    const Flag *more_flags; // optional: a second table, which follows `flags`
    size_t more_count;

    // What was read, besides the flags.
    Words arguments;
    Pairs options; // for the engine: [options] and --option
    Pairs given;   // the flags of the command line itself, as they were written
    Words texts;   // owns what the text flags point to
} CommandLine;

#define FLAGS(table) .flags = (table), .flag_count = COUNT(table)

// Reads every --config file, then the flags, so that flags win. Prints --help and exits if asked.
// A repeated flag adds to what it gave before, or is refused, or gets a warning that the last
// counts. A subcommand also takes --option NAME=VALUE and --log FILE.
bool command_line_read(CommandLine *line, Words words, Error *error);
void command_line_free(CommandLine *line);

// Sets one flag of a table by name. `texts` keeps a copy of a text value.
bool flag_set(const Flag *flags, size_t count, const char *name, const char *value,
              const char *origin, Words *texts, Error *error);

// The same for a NAME=VALUE word.
bool flag_set_word(const Flag *flags, size_t count, const char *word, Words *texts, Error *error);

// A FlagCall that adds NAME=VALUE to Pairs, and one that adds to Words.
bool add_pair(void *pairs, const char *text, const char *origin, Error *error);
bool add_word(void *words, const char *text, const char *origin, Error *error);

// Takes the first argument, if there is one, as the value of a text flag. It overrides a file's.
bool command_line_take(CommandLine *line, const char *flag, Words *arguments, const char **value,
                       Error *error);

// Takes the game from the arguments, which must hold nothing else, unless a flag has set it.
bool command_line_game(CommandLine *line, const char **game, Error *error);

// Prints the error as this subcommand's, and returns `status`.
int complain(const CommandLine *line, const Error *error, int status);

// The exit status. Unless `ok` it complains: of usage, unless the settings were `valid`.
int command_status(const CommandLine *line, bool valid, bool ok, const Error *error);
