// A Check program is its suites' files and check_main.c. `TEST(name) { ... }` defines a test and
// registers it, so that none can be forgotten.
#pragma once

#include <check.h>

void test_register(const TTest *test);

#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    START_TEST(name) {                                                                             \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void register_##name(void) {                               \
        test_register(name);                                                                       \
    }                                                                                              \
    static void name##_body(void)

#define ck_assert_contains(text, part)                                                             \
    ck_assert_msg(strstr(text, part), "'%s' does not contain '%s'", text, part)
