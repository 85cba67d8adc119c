// What the files of this folder share.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <windows.h>

// Sets errno by the last failed call to Windows, and returns false.
bool fail_with_errno(void);

// Returns the new thread. Closing that handle leaves it running.
HANDLE run_in_background(LPTHREAD_START_ROUTINE run, void *argument);

// Of a file that the C library has open.
HANDLE handle_of(int fd);

// Waits for bytes from a pipe, a file or a console, whose text comes as UTF-8. 0 is the end.
enum { READ_SIZE = 16384 };
size_t handle_read(HANDLE handle, char bytes[READ_SIZE]);

// Waits until all is written.
bool handle_write(HANDLE handle, const char *bytes, size_t size);
