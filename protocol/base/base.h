// The few things that every program here needs: errors, allocation and the time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "protocol/os/clock.h"

#define PLYWOOD_VERSION "1.0"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

// Exit statuses.
enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE };

// The cause of a failure, as one printable line.
typedef struct {
    char text[600];
} Error;

// Formats the cause. The arguments may include the error's own text, to put it in context.
PRINTF_LIKE(2) void error_set(Error *error, const char *format, ...);

// `return fail(error, ...)` sets the cause and returns false.
#define fail(error, ...) (error_set(error, __VA_ARGS__), false)

// The same after a failed system call: "path: No such file or directory".
void error_set_errno(Error *error, const char *path);
#define fail_on_file(error, path) (error_set_errno(error, path), false)

// Small allocations cannot fail: these exit when memory has run out. `allocate` zeroes.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) void *must_exist(void *block);

// `ARRAY_PUSH(items, count) = item` appends to an array that starts as NULL with a count of 0.
__attribute__((returns_nonnull)) void *array_grow(void *items, size_t count, size_t size);
#define ARRAY_PUSH(items, count)                                                                   \
    (*((items) = array_grow(items, (size_t)(count), sizeof *(items)), &(items)[(count)++]))

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int min(int a, int b) {
    return a < b ? a : b;
}

static inline int max(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp(int value, int low, int high) {
    return max(low, min(value, high));
}
