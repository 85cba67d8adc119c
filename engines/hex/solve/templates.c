#include "solve/templates.h"

#include <string.h>

#include "engines/core/nn/kernel.h"
#include "protocol/os/thread.h"

// Every node looks through all the blocks, so more would cost more time than they save.
enum { MOST_BLOCKS = 48 };
enum { BLOCK_WORDS = 8, BLOCK_SIZE = 64 * BLOCK_WORDS, CREDIT_FOR_USE = 2 };

// When no more of a block are left, looking at each is quicker than the index.
enum { FEW_TEMPLATES = 12 };

// A bit-sliced index: each cell has a bit for each template, so that one stone of the opponent's
// rules out hundreds of them at a time.
typedef struct {
    _Alignas(64) uint64_t in_zone[SHAPE_CELLS][BLOCK_WORDS];
    uint64_t in_stones[SHAPE_CELLS][BLOCK_WORDS];
    Template templates[BLOCK_SIZE];
} TemplateBlock;

// Each side's templates of each reach have a shelf.
enum { SHELVES = 4 };

struct TemplateStore {
    int size, capacity;
    int count[SHELVES], hand[SHELVES];
    TemplateBlock blocks[][SHELVES];
};

static Mutex lock = MUTEX_UNLOCKED;

Shape shape_of(const Cells *cells, int size) {
    Shape shape = 0;
    for (int row = size; row >= 1; row--)
        shape = shape << TEMPLATE_BOARD | (cells->row[row] >> 1 & ((1U << size) - 1));
    return shape;
}

size_t templates_share(const SolverMemory *memory) {
    size_t row = sizeof(TemplateBlock[SHELVES]);
    int64_t rows = min64((int64_t)(memory->size / 6 / row) + 1, MOST_BLOCKS);
    return sizeof(TemplateStore) + (size_t)rows * row;
}

TemplateStore *templates_in(const SolverMemory *memory, int size) {
    if (size > TEMPLATE_BOARD)
        return NULL;
    size_t bytes = templates_share(memory);
    TemplateStore *store = (TemplateStore *)((char *)memory->base + memory->size - bytes);
    mutex_lock(&lock);
    if (store->size != size) {
        if (store->size)
            memset(store, 0, bytes);
        store->size = size;
        store->capacity = (int)((bytes - sizeof *store) / sizeof *store->blocks) * BLOCK_SIZE;
    }
    mutex_unlock(&lock);
    return store;
}

static int shelf_for(int side, TemplateReach reach) {
    return 2 * side + (int)reach;
}

static int shelf_of(const Template *template) {
    return shelf_for(template->side, template->target ? EDGE_TO_GROUP : EDGE_TO_EDGE);
}

static Template *template_at(TemplateStore *store, int shelf, int slot) {
    return &store->blocks[slot / BLOCK_SIZE][shelf].templates[slot % BLOCK_SIZE];
}

// Clock replacement: the hand takes a credit from each template that it passes, and stops at one
// that has none.
static int free_slot(TemplateStore *store, int shelf) {
    if (store->count[shelf] < store->capacity)
        return store->count[shelf]++;
    for (;;) {
        int slot = store->hand[shelf] = (store->hand[shelf] + 1) % store->capacity;
        if (template_at(store, shelf, slot)->credit-- == 0)
            return slot;
    }
}

void templates_add(TemplateStore *store, const Template *template) {
    int shelf = shelf_of(template);
    mutex_lock(&lock);
    int slot = free_slot(store, shelf), place = slot % BLOCK_SIZE;
    TemplateBlock *block = &store->blocks[slot / BLOCK_SIZE][shelf];
    FOR_EACH_WIDE_BIT (cell, block->templates[place].zone ^ template->zone)
        block->in_zone[cell][place / 64] ^= 1ULL << place % 64;
    FOR_EACH_WIDE_BIT (cell, block->templates[place].stones ^ template->stones)
        block->in_stones[cell][place / 64] ^= 1ULL << place % 64;
    block->templates[place] = *template;
    mutex_unlock(&lock);
}

typedef struct {
    int count;
    uint8_t each[SHAPE_CELLS];
} CellList;

static CellList list_of(Shape shape) {
    CellList list = {0};
    FOR_EACH_WIDE_BIT (cell, shape)
        list.each[list.count++] = (uint8_t)cell;
    return list;
}

// Goes through a shelf from its last slot down, for the templates whose zones avoid the `opposing`
// cells. It may skip those that have two stones on `empty` cells.
typedef struct {
    TemplateStore *store;
    int shelf, word;
    CellList opposing, empty;
    uint64_t left[BLOCK_WORDS]; // in the present block
} Scan;

static Scan scan_start(TemplateStore *store, int shelf, Shape opposing, Shape empty) {
    int blocks = (store->count[shelf] + BLOCK_SIZE - 1) / BLOCK_SIZE;
    return (Scan){store, shelf, blocks * BLOCK_WORDS, list_of(opposing), list_of(empty)};
}

static void scan_block(Scan *scan, const TemplateBlock *block) {
    uint64_t spoilt[BLOCK_WORDS] = {0}, lacking[BLOCK_WORDS] = {0};
    for (int i = 0; i < scan->opposing.count; i++) {
        NOT_UNROLLED
        for (int word = 0; word < BLOCK_WORDS; word++)
            spoilt[word] |= block->in_zone[scan->opposing.each[i]][word];
    }
    int left = 0;
    for (int word = 0; word < BLOCK_WORDS; word++)
        left += count_bits(~spoilt[word]);
    for (int i = 0; left > FEW_TEMPLATES && i < scan->empty.count; i++) {
        const uint64_t *needing = block->in_stones[scan->empty.each[i]];
        NOT_UNROLLED
        for (int word = 0; word < BLOCK_WORDS; word++) {
            spoilt[word] |= lacking[word] & needing[word];
            lacking[word] |= needing[word];
        }
    }
    for (int word = 0; word < BLOCK_WORDS; word++)
        scan->left[word] = ~spoilt[word];
}

static inline Template *scan_next(Scan *scan) {
    for (;;) {
        uint64_t *left = &scan->left[scan->word % BLOCK_WORDS];
        if (*left) {
            int bit = bit_length(*left) - 1, slot = 64 * scan->word + bit;
            *left ^= 1ULL << bit;
            if (slot < scan->store->count[scan->shelf])
                return template_at(scan->store, scan->shelf, slot);
        } else if (scan->word == 0) {
            return NULL;
        } else if (scan->word-- % BLOCK_WORDS == 0) {
            scan_block(scan, &scan->store->blocks[scan->word / BLOCK_WORDS][scan->shelf]);
        }
    }
}

static bool implies(const Template *stored, const Template *template) {
    return !(stored->stones & ~template->stones) && stored->edge == template->edge &&
           (!template->target || stored->target & template->target);
}

bool templates_imply(TemplateStore *store, const Template *template) {
    Cells board = board_cells(store->size);
    mutex_lock(&lock);
    Scan scan =
        scan_start(store, shelf_of(template), shape_of(&board, store->size) & ~template->zone, 0);
    const Template *stored = scan_next(&scan);
    while (stored && !implies(stored, template))
        stored = scan_next(&scan);
    mutex_unlock(&lock);
    return stored != NULL;
}

// The empty cells of a shape, numbered as in the graph.
static Set set_of_shape(Shape shape, Shape empty) {
    Set high = extract_bits((uint64_t)(shape >> 64), (uint64_t)(empty >> 64));
    return high << count_bits((uint64_t)empty) | extract_bits((uint64_t)shape, (uint64_t)empty);
}

// The template in the graph's terms. `missing` is the one stone that it lacks, if any.
static EdgeLink link_of(const Template *template, const Graph *graph, Shape empty, Shape missing) {
    EdgeLink link = {set_of_shape(template->zone, empty), template->edge, FIRST_GROUP + 1, NO_KEY};
    int key = missing ? count_wide(empty & (missing - 1)) : NO_KEY;
    if (missing & template->target) {
        link.carrier ^= wide_bit(key);
        link.end = (int16_t)key;
        return link;
    }
    link.key = (int16_t)key;
    if (template->target) {
        int bit = lowest_wide(template->target);
        int stone = cell_at(bit / TEMPLATE_BOARD + 1, bit % TEMPLATE_BOARD + 1);
        link.end = (int16_t)(FIRST_GROUP + graph->group_of[stone]);
    }
    return link;
}

void templates_match(TemplateStore *store, const Position *position, const Graph *graph, int side,
                     TemplateReach reach, EdgeLinks *links) {
    links->count = 0;
    if (!store)
        return;
    Cells empty_board = empty_cells(position);
    Shape empty = shape_of(&empty_board, position->size);
    Shape opposing = shape_of(&position->stones[!side], position->size);
    mutex_lock(&lock);
    Scan scan = scan_start(store, shelf_for(side, reach), opposing, empty);
    for (Template *template; links->count < MOST_LINKS && (template = scan_next(&scan));) {
        Shape missing = template->stones & empty;
        if (missing & (missing - 1))
            continue;
        EdgeLink link = link_of(template, graph, empty, missing);
        if (link.end != FIRST_GROUP + link.edge && link.end != FIRST_GROUP + NO_GROUP) {
            links->each[links->count++] = link;
            template->credit = (uint8_t)max(template->credit, CREDIT_FOR_USE);
        }
    }
    mutex_unlock(&lock);
}
