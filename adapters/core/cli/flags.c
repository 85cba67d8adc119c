#include "adapters/core/cli/flags.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/core/cli/output.h"
#include "adapters/core/cli/repeats.h"
#include "adapters/core/cli/shell.h"
#include "adapters/core/io/text/print.h"
#include "config/locate.h"

enum { MOST_FLAGS = 96, HELP_COLUMN = 26 };

// A subcommand's flags, followed by those that all of them have.
typedef struct {
    CommandLine *line;
    Flag flags[MOST_FLAGS];
    size_t count;
    const char *config;
    LogSettings log;
    bool begun[MOST_FLAGS]; // the groups that the command line has had
} Reader;

bool add_pair(void *pairs, const char *text, const char *origin, Error *error) {
    char *name;
    const char *value;
    if (!text)
        return true;
    if (!pair_split(text, &name, &value, error))
        return false;
    pairs_set(pairs, name, value, origin);
    free(name);
    return true;
}

bool add_word(void *words, const char *text, const char *origin, Error *error) {
    (void)origin, (void)error;
    words_append(words, text);
    return true;
}

static bool set_group(const Flag *flag, const char *text, const char *origin, Error *error) {
    Words words = {0};
    bool ok = shell_split(text, &words, error) && flag->call(flag->target, NULL, origin, error);
    for (size_t i = 0; ok && i < words.count; i++)
        ok = flag->call(flag->target, words.at[i], origin, error);
    words_clear(&words);
    return ok;
}

static bool names_file(const Flag *flag) {
    return flag->argument &&
           (text_equal(flag->argument, "FILE") || text_equal(flag->argument, "PATH"));
}

static bool set_value(const Flag *flag, const char *value, const char *origin, Words *texts,
                      Error *error) {
    switch (flag->type) {
    case FLAG_SWITCH:
        return parse_boolean(value, flag->name, flag->target, error);
    case FLAG_INTEGER:
        return parse_integer(value, flag->name, (int64_t)flag->low, (int64_t)flag->high,
                             flag->target, error);
    case FLAG_REAL:
        return parse_real(value, flag->name, flag->low, flag->high, flag->target, error);
    case FLAG_TEXT:
        if (names_file(flag) && text_after(value, "file=")) // as fastchess's flags have it
            value += strlen("file=");
        *(const char **)flag->target = words_append(texts, value);
        return *value || fail(error, "%s needs a value", flag->name);
    case FLAG_CHOICE:
        return (*(int *)flag->target = names_choose(flag->choices, value, flag->name, error)) >= 0;
    case FLAG_CALL:
        return flag->call(flag->target, value, origin, error);
    case FLAG_REFUSED:
        return fail(error, "%s: %s", flag->name, (const char *)flag->target);
    case FLAG_NOTED:
        print_warning("%s: %s", flag->name, (const char *)flag->target);
        return true;
    default:
        return set_group(flag, value, origin, error);
    }
}

bool flag_set(const Flag *flags, size_t count, const char *name, const char *value,
              const char *origin, Words *texts, Error *error) {
    int index = names_choose(NAMES_OF(flags, count), name, "key", error);
    return index >= 0 && set_value(&flags[index], value, origin, texts, error);
}

bool flag_set_word(const Flag *flags, size_t count, const char *word, Words *texts, Error *error) {
    char *key;
    const char *value;
    if (!pair_split(word, &key, &value, error))
        return false;
    bool ok = flag_set(flags, count, key, value, "", texts, error);
    free(key);
    return ok;
}

// Flags that set the same variable are spellings of one setting, which goes by the first.
static const char *setting_name(const Reader *reader, const Flag *flag) {
    const Flag *first = reader->flags;
    while (first->target != flag->target || first->type != flag->type)
        first++;
    return flag->type < FLAG_CALL ? first->name : flag->name;
}

// `given` holds the entries so far of this section.
static void note_entry(const Reader *reader, Pairs *given, const ConfigEntry *entry) {
    static const char *const SHARED[] = {"options", "rules", "each", "engine"};
    if (!entry->key) {
        pairs_clear(given);
    } else if (names_find(NAMES(SHARED), entry->section) >= 0) {
        warn_if_key_repeated(given, entry->section, entry->key, entry->value, entry->origin);
    } else if (text_same_name(entry->section, reader->line->name)) {
        int index = names_find(NAMES_OF(reader->flags, reader->count), entry->key);
        if (index >= 0 && reader->flags[index].type < FLAG_CALL)
            warn_if_repeated(given, setting_name(reader, &reader->flags[index]), entry->value,
                             entry->origin);
    }
}

static bool apply_entry(Reader *reader, const ConfigEntry *entry, Error *error) {
    CommandLine *line = reader->line;
    if (!*entry->section)
        return fail(error, "'%.60s' must come under a heading such as [%s]",
                    entry->key ? entry->key : "", line->name);
    if (names_choose(NAMES(CONFIG_SECTIONS), entry->section, "section", error) < 0)
        return false;
    if (entry->key && text_same_name(entry->section, line->name)) // `config` is the last flag
        return flag_set(reader->flags, reader->count - 1, entry->key, entry->value, entry->origin,
                        &line->texts, error);
    if (entry->key && text_same_name(entry->section, "options"))
        pairs_set(&line->options, entry->key, entry->value, entry->origin);
    if (entry->key && line->rules && text_same_name(entry->section, "rules"))
        pairs_set(line->rules, entry->key, entry->value, entry->origin);
    return !line->other_entry || line->other_entry(line->context, entry, error);
}

static bool read_config(Reader *reader, const char *name, Error *error) {
    if (text_after(name, "file=") || text_after(name, "outname=") || text_after(name, "discard="))
        return fail(error, "config takes an INI file. To save a match and go on with it later, as "
                           "fastchess's -config does, use -out FILE and -resume");
    Config config;
    Pairs given = {0};
    bool ok = config_load(&config, name, error);
    for (size_t i = 0; ok && i < config.count; i++) {
        note_entry(reader, &given, &config.entries[i]);
        ok = apply_entry(reader, &config.entries[i], error) ||
             fail(error, "%s%s", config.entries[i].origin, error->text);
    }
    config_free(&config);
    pairs_clear(&given);
    return ok;
}

static void write_help(const Reader *reader) {
    const CommandLine *line = reader->line;
    printf("Usage: plywood %s %s\n\n%s\n\n", line->name, line->usage, line->summary);
    for (const Flag *flag = reader->flags; flag < reader->flags + reader->count; flag++) {
        if (!flag->help)
            continue;
        int width = printf("  %s%s %s", line->single_dash ? "-" : "--", flag->name, flag->argument);
        for (const char *help = flag->help; *help; width = 0) {
            int length = (int)strcspn(help, "\n");
            if (width >= HELP_COLUMN)
                width = !putchar('\n');
            printf("%*s%.*s\n", HELP_COLUMN - width, "", length, help);
            help += length + (help[length] != '\0');
        }
    }
    printf("\nExample:\n  %s\n", line->example);
}

static bool is_flag(const char *word) {
    return word[0] == '-' && word[1];
}

static const char *flag_name(const char *word) {
    return word + (word[1] == '-' ? 2 : 1);
}

// Removes the words that belong to the flag, of which it has `given` already.
static Words take_words(const Flag *flag, Words *words, size_t given) {
    Words own = {words->at, 0};
    for (; words->count > 0 && !is_flag(words->at[0]); own.count++) {
        size_t place = given + own.count;
        if (flag->takes ? !flag->takes(words->at[0], place) : place && !strchr(words->at[0], '='))
            break;
        words_take(words);
    }
    return own;
}

// Notes one word of a flag that takes several: NAME=VALUE, or first of all a file or a number.
static bool note_word(Pairs *given, const Flag *flag, const char *word, size_t place,
                      Error *error) {
    const char *equals = strchr(word, '='), *file = text_after(word, "file=");
    if (file || (!equals && place == 0 && !strchr(flag->argument, '=')))
        return refuse_if_repeated(given, flag->name, file ? file : word, error);
    if (equals) {
        char *key = text_format("%.*s", (int)(equals - word), word);
        warn_if_key_repeated(given, flag->name, key, equals + 1, "");
        free(key);
    }
    return true;
}

static bool read_words(Pairs *given, const Flag *flag, Words own, Error *error) {
    for (size_t i = 0; i < own.count; i++)
        if (!note_word(given, flag, own.at[i], i, error) ||
            !flag->call(flag->target, own.at[i], "", error))
            return false;
    return true;
}

// Each `engine` is a new player. Any other group that is given again goes on where it stopped.
static bool read_group(Reader *reader, const Flag *flag, Words group, Error *error) {
    if (group.count == 0 && *flag->argument != '[')
        return fail(error, "%s needs %s", flag->name, flag->argument);
    bool is_player = text_equal(flag->name, "engine"),
         *begun = &reader->begun[flag - reader->flags];
    Pairs keys = {0};
    bool ok = (*begun || flag->call(flag->target, NULL, "", error)) &&
              read_words(is_player ? &keys : &reader->line->given, flag, group, error);
    *begun = !is_player;
    pairs_clear(&keys);
    return ok;
}

static bool read_value(Reader *reader, const Flag *flag, const char *value, Error *error) {
    Pairs *given = &reader->line->given;
    if (flag->call == add_pair || flag->takes)
        return read_words(given, flag, (Words){(char **)&value, 1}, error);
    if (flag->type == FLAG_TEXT && flag->target != &reader->config &&
        !refuse_if_repeated(given, flag->name, value, error))
        return false;
    if (flag->type != FLAG_TEXT && flag->call != add_word)
        warn_if_repeated(given, setting_name(reader, flag), value, "");
    return set_value(flag, value, "", &reader->line->texts, error);
}

static int find_flag(const Reader *reader, const char *word, Error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(flag_name(word), "="), flag_name(word));
    return names_choose(NAMES_OF(reader->flags, reader->count), name, "flag", error);
}

static bool read_flag(Reader *reader, const char *word, Words *words, Error *error) {
    int index = find_flag(reader, word, error);
    if (index < 0)
        return false;
    const Flag *flag = &reader->flags[index];
    const char *equals = strchr(word, '=');
    if (flag->type == FLAG_GROUP && !equals)
        return read_group(reader, flag, take_words(flag, words, 0), error);
    if (flag->type == FLAG_GROUP) {
        Words group = {0};
        bool ok = shell_split(equals + 1, &group, error) && read_group(reader, flag, group, error);
        words_clear(&group);
        return ok;
    }
    if (!equals && (flag->type == FLAG_SWITCH || (flag->type >= FLAG_REFUSED && !*flag->argument)))
        return read_value(reader, flag, "true", error);
    const char *value = equals ? equals + 1 : words_take(words);
    if (!value || (!equals && is_flag(value) && find_flag(reader, value, error) >= 0))
        return fail(error, "%s needs %s", flag->name, flag->argument);
    return read_value(reader, flag, value, error) &&
           (!flag->takes ||
            read_words(&reader->line->given, flag, take_words(flag, words, 1), error));
}

static bool read_flags(Reader *reader, Words words, Error *error) {
    bool flags_ended = false;
    for (const char *word; (word = words_take(&words));) {
        if (flags_ended || !is_flag(word))
            words_append(&reader->line->arguments, word);
        else if (text_equal(word, "--"))
            flags_ended = true;
        else if (!read_flag(reader, word, &words, error))
            return false;
    }
    return true;
}

static bool read_help_and_configs(Reader *reader, Words words, Error *error) {
    for (const char *word; (word = words_take(&words)) && !text_equal(word, "--");) {
        const char *name = is_flag(word) ? flag_name(word) : "";
        if (text_equal(name, "help") || text_equal(name, "h")) {
            write_help(reader);
            exit(output_finish(STATUS_OK));
        }
        size_t length = strlen("config");
        if (strncasecmp(name, "config", length) != 0 || (name[length] && name[length] != '='))
            continue;
        const char *file = name[length] ? name + length + 1 : words_take(&words);
        if (file && !read_config(reader, file, error))
            return false;
    }
    return true;
}

bool command_line_read(CommandLine *line, Words words, Error *error) {
    Reader reader = {
        .line = line, .count = line->flag_count, .log = {&line->texts, .append = true}};
    const Flag common[] = {{"option", "NAME=VALUE", "set an engine option; may repeat",
                            CALL_FLAG(&line->options, add_pair)},
                           {"log", "FILE", "append every line sent and received to a file",
                            CALL_FLAG(&reader.log, log_flag), log_flag_takes},
                           {"config", "FILE",
                            "read settings from an INI file, or a shipped one by name; flags win",
                            TEXT_FLAG(&reader.config)}};
    for (size_t i = 0; i < line->flag_count; i++)
        reader.flags[i] = line->flags[i];
    for (size_t i = 0; i < line->more_count; i++)
        reader.flags[reader.count++] = line->more_flags[i];
    for (size_t i = line->without_engine ? COUNT(common) - 1 : 0; i < COUNT(common); i++)
        reader.flags[reader.count++] = common[i];
    return read_help_and_configs(&reader, words, error) && read_flags(&reader, words, error) &&
           log_open(&reader.log, error);
}

// `Hex` is our `hex`. The name of any other game stays as it was given.
static const char *game_name(const char *given, Words *texts) {
    char *name = text_copy(given);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    words_adopt(texts, name);
    char *engine = locate_program(engine_of_game(name, texts));
    bool is_ours = engine != NULL;
    free(engine);
    return is_ours ? name : given;
}

bool command_line_take(CommandLine *line, const char *flag, Words *arguments, const char **value,
                       Error *error) {
    if (arguments->count == 0)
        return true;
    *value = words_take(arguments);
    return refuse_if_repeated(&line->given, flag, *value, error);
}

bool command_line_game(CommandLine *line, const char **game, Error *error) {
    Words rest = line->arguments;
    if (!command_line_take(line, "game", &rest, game, error))
        return false;
    if (!*game)
        return fail(error, "which game? Try `plywood %s kalah`, or `plywood %s --help`", line->name,
                    line->name);
    *game = game_name(*game, &line->texts);
    return words_end(rest, error);
}

void command_line_free(CommandLine *line) {
    words_clear(&line->arguments);
    words_clear(&line->texts);
    pairs_clear(&line->options);
    pairs_clear(&line->given);
}

int complain(const CommandLine *line, const Error *error, int status) {
    fflush(stdout);
    fprintf(stderr, "plywood %s: %s\n", line->name, error->text);
    return status;
}

int command_status(const CommandLine *line, bool valid, bool ok, const Error *error) {
    return ok ? STATUS_OK : complain(line, error, valid ? STATUS_FAILED : STATUS_USAGE);
}
