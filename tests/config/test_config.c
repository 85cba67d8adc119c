#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/config.h"
#include "tests/check_main.h"

// The entries as "section|key|value;" each, or the error after the file's name.
static const char *read_bytes(const char *bytes, size_t size) {
    static char result[4096];
    char path[] = "/tmp/plywood-config-XXXXXX";
    int fd = mkstemp(path);
    ck_assert_int_eq(write(fd, bytes, size), size);
    close(fd);
    Config config;
    Error error;
    FILE *out = fmemopen(result, sizeof result, "w");
    bool ok = config_load(&config, path, &error);
    if (!ok)
        fputs(error.text + strlen(path), out);
    for (size_t i = 0; ok && i < config.count; i++)
        fprintf(out, "%s|%s|%s;", config.entries[i].section,
                config.entries[i].key ? config.entries[i].key : "", config.entries[i].value);
    fclose(out);
    config_free(&config);
    unlink(path);
    return result;
}

#define READ(literal) read_bytes(literal, sizeof(literal) - 1)

TEST(files_read_the_same_however_they_were_saved) {
    const char *clean = "s||;s|a|1;s|b|x y;";
    ck_assert_str_eq(READ("[s]\na = 1\nb = x y\n"), clean);
    ck_assert_str_eq(READ("\xEF\xBB\xBF[s]\r\na=1\r\nb=x y"), clean);
    ck_assert_str_eq(READ("[s]\ra=1\rb=x y\r"), clean);
    ck_assert_str_eq(READ("  [ s ] ; why\n\n  a = 1 # why\n\t\tb : 'x y' ; why\n# a = 2\n"), clean);
    ck_assert_str_eq(READ("[s]\n\xC2\xA0"
                          "a = \"1\"\nb = \"x y\"  \n"),
                     clean);
    ck_assert_str_eq(READ("\xFF\xFE[\0s\0]\0\n\0a\0=\0x\0"), "s||;s|a|x;");
}

TEST(comment_marks_inside_values_are_text) {
    ck_assert_str_eq(READ("a = \"x ; y # z\" ; why\nb = C#\nc = Bob's ; why\nd = 'e f' -g 'h'\n"),
                     "|a|x ; y # z;|b|C#;|c|Bob's;|d|'e f' -g 'h';");
}

TEST(a_heading_may_hold_brackets_and_have_no_keys) {
    ck_assert_str_eq(READ("[engine a[1]]\n[engine 'x ; y'] # why\na;b = c;d\n"),
                     "engine||a[1];engine||x ; y;engine|a;b|c;d;");
}

TEST(long_lines_and_headings_stay_whole) {
    char word[400] = {0}, text[1400], expected[1400];
    memset(word, 'x', sizeof word - 1);
    snprintf(text, sizeof text, "; %s = 1\n[engine %s]\ncmd = %s\n", word, word, word);
    snprintf(expected, sizeof expected, "engine||%s;engine|cmd|%s;", word, word);
    ck_assert_str_eq(read_bytes(text, strlen(text)), expected);
}

TEST(errors_give_the_line) {
    ck_assert_str_eq(READ("[s]\n\njust words\n"), ":3: expected 'key = value' or '[section]'");
    ck_assert_str_eq(READ("a = 1\n[s\n"), ":2: the heading has no closing ']'");
    ck_assert_str_eq(READ("= 1\n"), ":1: expected 'key = value' or '[section]'");
    ck_assert_contains(READ("a = \0"), "NUL");
}

TEST(a_directory_is_not_a_file) {
    Config config;
    Error error;
    ck_assert(!config_load(&config, "/tmp", &error));
    ck_assert_contains(error.text, "/tmp: Is a directory");
    config_free(&config);
}
