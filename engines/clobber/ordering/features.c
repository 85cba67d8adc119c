#include "ordering/features.h"

#include "engines/core/ordering/net.h"

Feature pattern_feature[PATTERN_CODES];

// Nine bits, read as the digits of a number in base 3.
static uint16_t in_base_3[512];

static int pattern_image(int pattern, int image) {
    int seen = 0;
    for (int cell = 0; cell < 9; cell++, pattern /= 3) {
        int row = image & 1 ? 2 - cell / 3 : cell / 3, col = image & 2 ? 2 - cell % 3 : cell % 3;
        seen += pattern % 3 * in_base_3[1 << (image & 4 ? 3 * col + row : 3 * row + col)];
    }
    return seen;
}

void ordering_init(void) {
    for (int bits = 1; bits < 512; bits++)
        in_base_3[bits] = (uint16_t)(bits % 2 + 3 * in_base_3[bits / 2]);
    bool is_numbered[PATTERN_CODES] = {0};
    for (int pattern = 0, count = 0; pattern < PATTERN_CODES; pattern++) {
        if (is_numbered[pattern] || pattern / 81 % 3 == 0)
            continue;
        for (int image = 0; image < 8; image++) {
            pattern_feature[pattern_image(pattern, image)] = (Feature)count;
            is_numbered[pattern_image(pattern, image)] = true;
        }
        count++;
    }
}

// Each row becomes a word, with White's stones in its low half and Black's in its high half, and an
// empty border all round. Three shifts then bring a stone's pattern together.
static inline int list_patterns(const Position *board, Feature *features) {
    const uint64_t three = 7 | 7ULL << 32;
    uint64_t rows[MAX_CELLS + 2], row_mask = (1ULL << board->cols) - 1;
    Cells white = board->stones[WHITE], black = board->stones[BLACK];
    int cols = board->cols & 31, count = 0;
    rows[0] = rows[board->rows + 1] = 0;
    for (int row = 1; row <= board->rows; row++, white >>= cols, black >>= cols)
        rows[row] = ((uint64_t)white & row_mask) << 1 | ((uint64_t)black & row_mask) << 33;
    FOR_EACH_WIDE_BIT (cell, all_stones(board)) {
        int row = row_of(cell, cols), col = cell - row * cols;
        uint64_t near = (rows[row] >> col & three) | (rows[row + 1] >> col & three) << 3 |
                        (rows[row + 2] >> col & three) << 6;
        features[count++] = pattern_feature[in_base_3[(uint32_t)near] + 2 * in_base_3[near >> 32]];
    }
    return count;
}

int sum_features(const Sum *sum, Feature *features) {
    int stones = list_patterns(&sum->large, features);
    int weight = MOST_WEIGHT + clamp(sum_weight(sum), -MOST_WEIGHT, MOST_WEIGHT);
    Feature *rest = features + stones;
    rest[0] = (Feature)(FIRST_WEIGHT + weight * STARS + min(sum->star, STARS - 1));
    rest[1] = (Feature)(FIRST_HEIGHT + clamp(stones - tablebase.stones, 0, MOST_HEIGHT));
    rest[2] = (Feature)(FIRST_PARTS + min(sum->part_count, MOST_COUNTED));
    rest[3] = (Feature)(FIRST_LARGE + min(sum->large_count, MOST_COUNTED));
    return stones + 4;
}

int rate_child(const Sum *child) {
    Feature features[MOST_FEATURES];
    return ordering_rate(features, sum_features(child, features));
}
