#include "tablebase/nibbles.h"

#include <string.h>

enum { REACH = 2 * (OUT_OF_REACH - 1), BLOCKS_PER_CHECK = 1024 };

int nibbles_exception(const TableFile *file, size_t count, size_t index) {
    const Block *block = block_holding(file, index);
    size_t number = block->first_exception;
    for (size_t place = 0; place < index % BLOCK_VALUES; place++)
        number += nibble_at(block, place) == OUT_OF_REACH;
    return ((const int8_t *)file->data)[block_count(count) * sizeof(Block) + number];
}

// Centres the nibbles' range on the block's mean, but keeps it within the block's lowest and
// highest values.
static int choose_base(const int8_t *values) {
    int8_t least = INT8_MAX, most = INT8_MIN;
    int sum = 0;
    for (int i = 0; i < BLOCK_VALUES; i++) {
        least = (int8_t)min(least, values[i]);
        most = (int8_t)max(most, values[i]);
        sum += values[i];
    }
    int centred = least + (sum / BLOCK_VALUES - REACH / 2 - least) / 2 * 2;
    return max(least, min(centred, most - REACH));
}

// Returns how many exceptions it has added.
static size_t pack_block(Block *block, const int8_t *values, int8_t *exceptions) {
    uint8_t steps[BLOCK_VALUES];
    int base = choose_base(values);
    block->base = (int8_t)base;
    for (int i = 0; i < BLOCK_VALUES; i++) // a value below the base wraps round, to far above it
        steps[i] = (uint8_t)min((uint8_t)(values[i] - base) / 2, OUT_OF_REACH);
    for (int i = 0; i < BLOCK_VALUES / 2; i++)
        block->nibbles[i] = (uint8_t)(steps[2 * i] | steps[2 * i + 1] << 4);
    size_t count = 0;
    for (const uint8_t *step = steps;
         (step = memchr(step, OUT_OF_REACH, (size_t)(steps + BLOCK_VALUES - step))); step++)
        exceptions[count++] = values[step - steps];
    return count;
}

bool nibbles_pack(TableFile *packed, const TableFile *bytes, Search *search) {
    size_t blocks = block_count(bytes->size), exceptions = 0, done = 0;
    if (!table_file_create(packed, blocks * (sizeof(Block) + BLOCK_VALUES)))
        return false;
    int8_t *first_exception = (int8_t *)packed->data + blocks * sizeof(Block);
    for (; done < blocks && exceptions <= UINT32_MAX; done++) {
        if (done % BLOCKS_PER_CHECK == 0 && !search_goes_on(search))
            break;
        size_t start = done * BLOCK_VALUES;
        int8_t values[BLOCK_VALUES]; // the last block is filled up with copies of its first value
        memset(values, bytes->data[start], sizeof values);
        memcpy(values, bytes->data + start,
               (size_t)min64(BLOCK_VALUES, (int64_t)(bytes->size - start)));
        Block *block = (Block *)packed->data + done;
        block->first_exception = (uint32_t)exceptions;
        exceptions += pack_block(block, values, first_exception + exceptions);
    }
    packed->size = blocks * sizeof(Block) + exceptions;
    if (done < blocks)
        table_file_release(packed);
    return done == blocks;
}
