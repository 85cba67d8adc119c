#include "cgt/sum.h"

#include <stddef.h>
#include <string.h>

#include "engines/core/hash_seed.h"
#include "symmetry.h"

static void drop_part(Sum *sum, int index) {
    sum->parts[index] = sum->parts[--sum->part_count];
}

static void sum_add_form(Sum *sum, CanonicalForm form) {
    FormInfo info = form_info(&tablebase.forms, form);
    if (info.star != NOT_UPS) {
        sum->ups = (int16_t)(sum->ups + info.least);
        sum->star ^= info.star;
        return;
    }
    for (int i = 0; i < sum->part_count; i++)
        if (sum->parts[i] == form_negative(form)) {
            drop_part(sum, i);
            return;
        }
    sum->parts[sum->part_count++] = form;
}

static void keep_stones(Position *large, const Position *board, Cells stones) {
    large->stones[WHITE] |= board->stones[WHITE] & stones;
    large->stones[BLACK] |= board->stones[BLACK] & stones;
}

static bool are_opposites(const Position *board, Cells group, const Position *large, Cells other) {
    if (count_wide(other) != count_wide(group))
        return false;
    TTKey one = figure_key(board, group & board->stones[WHITE], group & board->stones[BLACK], 0);
    TTKey two = figure_key(board, other & large->stones[BLACK], other & large->stones[WHITE], 0);
    return one.hash == two.hash && one.check == two.check;
}

// A large group cancels one that has its shape and the opposite colours.
static bool cancel_opposite(Sum *sum, const Position *board, Cells group) {
    for (Cells rest = all_stones(&sum->large), other; rest; rest ^= other) {
        other = group_holding(board, rest & -rest, rest);
        if (are_opposites(board, group, &sum->large, other)) {
            sum->large.stones[WHITE] &= ~other;
            sum->large.stones[BLACK] &= ~other;
            sum->large_count--;
            return true;
        }
    }
    return false;
}

// Adds the groups that those stones of `board` form.
static void sum_add_stones(Sum *sum, const Position *board, Cells stones) {
    for (Cells live = movers(board, WHITE) & stones, group; live; live &= ~group) {
        group = group_holding(board, live & -live, stones);
        if (count_wide(group) <= tablebase.stones) {
            sum_add_form(sum, form_of_group(group, board->stones[BLACK], board->cols));
        } else if (!sum->large_count || !cancel_opposite(sum, board, group)) {
            keep_stones(&sum->large, board, group);
            sum->large_count++;
        }
    }
}

Sum sum_of_stones(const Position *board, Cells stones) {
    Sum sum = {{.has_east = board->has_east, .rows = board->rows, .cols = board->cols}};
    sum_add_stones(&sum, board, stones & all_stones(board));
    return sum;
}

Sum sum_of(const Position *position) {
    Position board = seen_by_mover(position);
    return sum_of_stones(&board, all_stones(&board));
}

// Most sums have few parts, and a copy of known size is quick.
static void copy_sum(Sum *copy, const Sum *sum) {
    enum { FEW = 4 };
    memcpy(copy, sum, offsetof(Sum, parts[FEW]));
    if (sum->part_count > FEW)
        *copy = *sum;
}

void sum_turn(Sum *turned, const Sum *sum) {
    copy_sum(turned, sum);
    turned->large.stones[WHITE] = sum->large.stones[BLACK];
    turned->large.stones[BLACK] = sum->large.stones[WHITE];
    turned->ups = (int16_t)-sum->ups;
    for (int i = 0; i < sum->part_count; i++)
        turned->parts[i] = form_negative(sum->parts[i]);
}

// Possible cut vertices: stones whose removal may split their group, judged by eight neighbours.
// Round any other stone, the orthogonal neighbours are joined in one arc, which has one end.
static Cells possible_cuts(const Position *board) {
    Cells stones = all_stones(board), once = 0, twice = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Cells joined = step_onto(board, stones, (direction + 1) % DIRECTIONS);
        Cells arc_ends =
            step_onto(board, stones, direction) & ~(joined & step_onto(board, joined, direction));
        twice |= once & arc_ends;
        once |= arc_ends;
    }
    return twice;
}

// `turned` has Black as the mover. Most moves leave a single group whole, and need no flood fill.
static void play_in_large(Sum *child, const Sum *turned, Move move, Cells cuts) {
    Position board = turned->large;
    Cells from = wide_bit(move / DIRECTIONS), to = wide_bit(move_target(&board, move));
    board.stones[BLACK] ^= from | to;
    board.stones[WHITE] ^= to;
    bool is_whole = !(from & cuts) && turned->large_count == 1 && board.stones[WHITE];
    copy_sum(child, turned);
    child->move = move;
    if (is_whole && count_wide(all_stones(&board)) > tablebase.stones) {
        child->large = board;
        return;
    }
    child->large.stones[WHITE] = child->large.stones[BLACK] = 0;
    child->large_count = 0;
    if (is_whole)
        sum_add_form(child, form_of_group(all_stones(&board), board.stones[BLACK], board.cols));
    else
        sum_add_stones(child, &board, all_stones(&board));
}

// Left's canonical options: *n goes to any lower nimber, ups go to 0 (up-star also to *), and downs
// lose one and gain a star.
static int count_ups_options(const Sum *sum) {
    return sum->ups == 0 ? sum->star : sum->ups == 1 && sum->star == 1 ? 2 : 1;
}

int sum_count_options(const Sum *sum) {
    int count = count_moves(&sum->large) + count_ups_options(sum);
    for (int i = 0; i < sum->part_count; i++)
        count += form_options(&tablebase.forms, sum->parts[i], LEFT).count;
    return count;
}

static int list_small_options(const Sum *sum, const Sum *turned, Sum *children) {
    Sum *next = children;
    for (int i = 0; i < count_ups_options(sum); i++, next++) {
        copy_sum(next, turned);
        next->ups = (int16_t)(sum->ups < 0 ? -sum->ups - 1 : 0);
        next->star = (uint8_t)(sum->ups < 0 ? sum->star ^ 1 : i);
    }
    for (int i = 0; i < sum->part_count; i++) {
        FormOptions options = form_options(&tablebase.forms, sum->parts[i], LEFT);
        for (int j = 0; j < options.count; j++, next++) {
            copy_sum(next, turned);
            drop_part(next, i);
            sum_add_form(next, form_negative(option_at(options, j)));
        }
    }
    return (int)(next - children);
}

int sum_options(const Sum *sum, Sum *children) {
    Move moves[MAX_MOVES];
    int count = position_moves(&sum->large, moves);
    Cells cuts = possible_cuts(&sum->large);
    Sum turned;
    sum_turn(&turned, sum);
    turned.move = SMALL_MOVE;
    for (int i = 0; i < count; i++) {
        play_in_large(&children[i], &turned, moves[i], cuts);
        if (sum_verdict(&children[i]) == LOST)
            return i + 1;
    }
    return count + list_small_options(sum, &turned, children + count);
}

// The two-ahead rule: an atomic weight of 2 wins whoever starts, and 1 wins with the move.
Verdict sum_verdict(const Sum *sum) {
    if (sum->large_count)
        return UNDECIDED;
    bool ups_win =
        sum->ups > 0 || (sum->ups == 0 && sum->star) || (sum->ups == -1 && sum->star == 1);
    if (sum->part_count == 0)
        return ups_win ? WON : LOST;
    int least = sum->ups, most = sum->ups;
    bool none_wins = !ups_win;
    for (int i = 0; i < sum->part_count; i++) {
        FormInfo info = form_info(&tablebase.forms, sum->parts[i]);
        if (sum->part_count == 1 && sum->ups == 0)
            return info.at_most >> sum->star & 1 ? LOST : WON;
        least += info.least;
        most += info.most;
        none_wins &= info.at_most & 1;
    }
    return least >= 1 ? WON : most <= -2 || none_wins ? LOST : UNDECIDED;
}

int sum_weight(const Sum *sum) {
    int weight = 2 * sum->ups;
    for (int i = 0; i < sum->part_count; i++) {
        FormInfo info = form_info(&tablebase.forms, sum->parts[i]);
        weight += info.least + info.most;
    }
    return weight;
}

static TTKey key_of_large(const Position *large) {
    Cells own = large->stones[WHITE], other = large->stones[BLACK];
    int stones = count_wide(own | other);
    if (stones == 0)
        return (TTKey){0};
    // Mirror images meet only near the start, and it is slow to look for them.
    if (stones >= 14 && stones + 4 >= large->rows * large->cols)
        return figure_key(large, own, other, hash_seed);
    return (TTKey){stones_hash(own ^ hash_seed, other, large->cols),
                   hash_pair((uint64_t)own ^ hash_seed, (uint64_t)other, 3) +
                       hash_pair((uint64_t)(own >> 64) ^ hash_seed, (uint64_t)(other >> 64), 4)};
}

static void add_to_key(TTKey *key, uint64_t term) {
    uint64_t hash = scramble(term);
    key->hash += hash;
    key->check += hash_pair(hash, term, 5);
}

TTKey sum_key(const Sum *sum) {
    TTKey key = key_of_large(&sum->large);
    add_to_key(&key, (uint64_t)(uint16_t)sum->ups << 40 | (uint64_t)sum->star << 32);
    for (int i = 0; i < sum->part_count; i++)
        add_to_key(&key, sum->parts[i] ^ hash_seed);
    return key;
}
