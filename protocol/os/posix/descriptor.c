#include "protocol/os/descriptor.h"

#include <errno.h>
#include <unistd.h>

bool descriptor_read(int descriptor, char *bytes, size_t *size) {
    ssize_t count = read(descriptor, bytes, *size);
    *size = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

void descriptor_close(int descriptor) {
    close(descriptor);
}
