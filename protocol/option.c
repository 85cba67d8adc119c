#include "protocol/option.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/base/text.h"

static const char *const TYPE_NAMES[] = {"check", "spin", "combo", "string", "button"};

// UCI's way to write an empty string.
static const char EMPTY[] = "<empty>";

bool option_parse_value(const Option *option, const char *text, int64_t *value, Error *error) {
    bool flag = false;
    switch (option->type) {
    case OPTION_CHECK:
    case OPTION_BUTTON: // true presses it
        if (!parse_boolean(text, option->name, &flag, error))
            return false;
        *value = flag;
        return true;
    case OPTION_SPIN:
        return parse_integer(text, option->name, option->low, option->high, value, error);
    case OPTION_COMBO:
        *value = names_choose(NAMES_OF(option->choices.at, option->choices.count), text,
                              option->name, error);
        return *value >= 0;
    default:
        *value = 0;
        return true;
    }
}

static bool set_text(const Option *option, const char *text, Error *error) {
    char *before = *option->text;
    *option->text = text_copy(text_equal(text, EMPTY) ? "" : text);
    bool ok = !option->apply || option->apply(error);
    free(ok ? before : *option->text);
    if (!ok)
        *option->text = before;
    return ok;
}

bool option_same_value(const char *a, const char *b) {
    bool first, second;
    Error ignored;
    return text_same_name(a, b) || (parse_boolean(a, "", &first, &ignored) &&
                                    parse_boolean(b, "", &second, &ignored) && first == second);
}

bool option_set(const Option *option, const char *text, Error *error) {
    if (option->type == OPTION_TEXT)
        return set_text(option, text, error);
    int64_t value;
    if (!option_parse_value(option, text, &value, error))
        return false;
    int before = *option->value;
    *option->value = (int)value;
    if (!option->apply || option->apply(error))
        return true;
    *option->value = before;
    return false;
}

void option_write(FILE *out, const Option *option) {
    fprintf(out, "option name %s type %s default ", option->name, TYPE_NAMES[option->type]);
    if (option->type == OPTION_CHECK)
        fputs(*option->value ? "true" : "false", out);
    else if (option->type == OPTION_SPIN)
        fprintf(out, "%d min %" PRId64 " max %" PRId64, *option->value, option->low, option->high);
    else if (option->type == OPTION_COMBO)
        fputs(option->choices.at[*option->value], out);
    else
        fputs(*option->text && **option->text ? *option->text : EMPTY, out);
    for (size_t i = 0; i < option->choices.count; i++)
        fprintf(out, " var %s", option->choices.at[i]);
    fputc('\n', out);
}

static void parse_range_and_choices(Words words, Option *option) {
    Error ignored;
    for (const char *word; (word = words_take(&words));) {
        if (text_equal(word, "min") || text_equal(word, "max")) {
            int64_t *bound = text_equal(word, "min") ? &option->low : &option->high;
            parse_integer(words_take(&words), word, INT64_MIN, INT64_MAX, bound, &ignored);
        } else if (text_equal(word, "var")) {
            words_adopt(&option->choices, words_join(words_take_until(&words, "var")));
        }
    }
}

bool option_parse(Words words, Option *option) {
    if (!words_skip(&words, "name"))
        return false;
    Words name = words_take_until(&words, "type");
    if (name.count == 0 || !words_skip(&words, "type") || words.count == 0)
        return false;
    int type = names_find(NAMES(TYPE_NAMES), words_take(&words));
    *option = (Option){.name = words_join(name),
                       .type = type < 0 ? OPTION_TEXT : (OptionType)type,
                       .low = INT64_MIN,
                       .high = INT64_MAX};
    parse_range_and_choices(words, option);
    return true;
}

void option_free(Option *option) {
    free((char *)option->name);
    words_clear(&option->choices);
}
