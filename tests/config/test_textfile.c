#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/textfile.h"
#include "tests/check_main.h"

static void assert_reads_as(const char *bytes, size_t size, const char *expected) {
    TextFile file = textfile_of(fmemopen((char *)bytes, size, "r"));
    char *text = textfile_rest(&file);
    ck_assert_str_eq(text ? text : file.problem, expected);
    free(text);
    textfile_close(&file);
}

#define READS_AS(literal, expected) assert_reads_as(literal, sizeof(literal) - 1, expected)

TEST(text_is_the_same_in_every_encoding) {
    const char *clean = "x\n\n\xF0\x9F\x98\x80\n";
    READS_AS("\xEF\xBB\xBFx\r\n\r\xF0\x9F\x98\x80\r", clean);
    READS_AS("\xFF\xFEx\0\r\0\n\0\n\0\x3D\xD8\x00\xDE\n\0", clean);
    READS_AS("\xFE\xFF\0x\0\r\0\r\xD8\x3D\xDE\x00\0\n", clean);
    READS_AS("Ren\xE9\rx", "Ren\xE9\nx");
    READS_AS("\xFF\xFEx\0y", "the file is not valid UTF-16; save it as UTF-8");
    READS_AS("\xFF\xFEx\0\x00\xDEy\0", "the file is not valid UTF-16; save it as UTF-8");
}

TEST(a_file_is_followed_as_it_grows) {
    char path[] = "/tmp/plywood-text-XXXXXX";
    int fd = mkstemp(path);
    TextFile file;
    Error error;
    ck_assert(textfile_open(&file, path, &error));
    unlink(path);
    TextPlace start = textfile_tell(&file);
    ck_assert_int_eq(textfile_get(&file), EOF);
    ck_assert_int_eq(write(fd, "\xEF\xBB\xBF\n", 4), 4);
    textfile_seek(&file, start);
    ck_assert_int_eq(textfile_get(&file), '\n');
    TextPlace second_line = textfile_tell(&file);
    ck_assert_int_eq(textfile_get(&file), EOF);
    ck_assert_int_eq(write(fd, "y", 1), 1);
    textfile_seek(&file, second_line);
    ck_assert_int_eq(textfile_peek(&file), 'y');
    ck_assert_int_eq(textfile_tell(&file).offset, 4);
    ck_assert_int_eq(file.line, 2);
    textfile_close(&file);
    close(fd);
}

TEST(width_counts_columns) {
    ck_assert_int_eq(text_width("a\xC3\xA9"), 2);
    ck_assert_int_eq(text_width("e\xCC\x81"), 1);
    ck_assert_int_eq(text_width("\xE6\x9D\x8E\xE9\x9B\xB7"), 4);
    ck_assert_int_eq(text_width("\033\xFF"), 2);
}
