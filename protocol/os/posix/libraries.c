#include "protocol/os/libraries.h"

#if defined(__linux__) && defined(__x86_64__)
#include <link.h>

// The program names its loader, and comes before the libraries.
static int add_object(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    Words *paths = context;
    for (int i = 0; paths->count == 0 && i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_INTERP) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            words_append(paths, (const char *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr));
    if (*object->dlpi_name == '/' && words_index(*paths, object->dlpi_name) < 0)
        words_append(paths, object->dlpi_name);
    return 0;
}

bool libraries_in_use(Words *paths, Error *error) {
    dl_iterate_phdr(add_object, paths);
    return paths->count > 0 || fail(error, "this takes a plywood that is linked dynamically");
}
#else
bool libraries_in_use(Words *paths, Error *error) {
    (void)paths;
    return fail(error, "this takes a plywood that was built for Linux on x86-64");
}
#endif
