#include "tests/check_main.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TESTS = 512, HANG_SECONDS = 300 };

static const TTest *tests[MOST_TESTS];
static int test_count;

void test_register(const TTest *test) {
    tests[test_count++] = test;
}

int main(int argc, char **argv) {
    (void)argc;
    const char *slash = strrchr(argv[0], '/');
    Suite *suite = suite_create(slash ? slash + 1 : argv[0]);
    for (int i = 0; i < test_count; i++) {
        TCase *single = tcase_create(tests[i]->name); // so that CK_RUN_CASE=name picks one test
        tcase_add_test(single, tests[i]);
        tcase_set_timeout(single, HANG_SECONDS);
        suite_add_tcase(suite, single);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
