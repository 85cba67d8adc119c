#include "engines/core/nn/net_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "protocol/os/path.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a net's numbers are used in place");

enum { FORMAT = 1, NAME_SIZE = 32, LARGEST_FILE = 64 << 20 };

static const char MAGIC[12] = "Plywood net";

typedef struct {
    char magic[sizeof MAGIC];
    uint32_t format, checksum; // the checksum is of all that follows it
    char design[NAME_SIZE];
} Header;

// The numbers follow, padded to a multiple of four bytes.
typedef struct {
    char name[NAME_SIZE];
    uint16_t width, shape[3];
} TensorHeader;

uint32_t net_checksum(const void *start, const void *end) {
    const uint8_t *bytes = start;
    uint32_t table[256], sum = ~0U;
    for (uint32_t i = 0; i < COUNT(table); i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320 : 0);
    }
    while (bytes < (const uint8_t *)end)
        sum = sum >> 8 ^ table[(sum ^ *bytes++) & 0xFF];
    return ~sum;
}

bool net_file_open(NetFile *file, const void *bytes, size_t size, const char *design,
                   Error *error) {
    const Header *header = bytes;
    if (size < sizeof *header || memcmp(header->magic, MAGIC, sizeof MAGIC) != 0)
        return fail(error, "it is not a Plywood net");
    if (header->format != FORMAT)
        return fail(error, "it has format %u, and this engine reads format %d", header->format,
                    FORMAT);
    *file =
        (NetFile){(const uint8_t *)(header + 1), (const uint8_t *)bytes + size, header->checksum};
    if (header->checksum != net_checksum(header->design, file->end))
        return fail(error, "it is damaged or cut short: the checksum is wrong");
    return strncmp(header->design, design, NAME_SIZE) == 0 ||
           fail(error, "it is a net for '%.32s', and this engine needs '%s'", header->design,
                design);
}

void *net_file_read(const char *path, size_t *size, Error *error) {
    bool is_ordinary = path_kind(path) == PATH_FILE || path_kind(path) == PATH_MISSING;
    FILE *in = is_ordinary ? fopen(path, "rb") : NULL;
    long length = in && fseek(in, 0, SEEK_END) == 0 ? ftell(in) : -1;
    void *bytes = length < 0 || length > LARGEST_FILE ? NULL : allocate((size_t)length + 1, 1);
    if (bytes) // a short read fails the checksum
        *size = fseek(in, 0, SEEK_SET) == 0 ? fread(bytes, 1, (size_t)length, in) : 0;
    else if (is_ordinary && !in)
        error_set(error, "%s", strerror(errno));
    else
        error_set(error, "a net is an ordinary file of at most %d MB", LARGEST_FILE >> 20);
    if (in)
        fclose(in);
    return bytes;
}

bool net_file_next_is(const NetFile *file, const char *name) {
    return (size_t)(file->end - file->next) >= sizeof(TensorHeader) &&
           strncmp((const char *)file->next, name, NAME_SIZE) == 0;
}

bool net_file_take(NetFile *file, Tensor *tensor, Error *error) {
    if (!net_file_next_is(file, tensor->name))
        return fail(error, "the tensor '%s' is missing", tensor->name);
    const TensorHeader *header = (const TensorHeader *)file->next;
    uint64_t size = header->width;
    bool fits = header->width == tensor->width;
    for (int i = 0; i < 3; i++) {
        if (tensor->shape[i] && tensor->shape[i] != header->shape[i])
            return fail(
                error,
                "the tensor '%s' has the wrong shape: a length of %d, where this engine needs %d",
                tensor->name, header->shape[i], tensor->shape[i]);
        fits &= header->shape[i] > 0;
        size *= (uint64_t)(tensor->shape[i] = header->shape[i]);
    }
    size = sizeof *header + (size + 3) / 4 * 4;
    if (!fits || size > (uint64_t)(file->end - file->next))
        return fail(error, "the tensor '%s' has the wrong shape", tensor->name);
    tensor->numbers = header + 1;
    file->next += size;
    return true;
}
