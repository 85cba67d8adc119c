#include "solve/learn.h"

// A template to a group is also stored at other places if its zone is no larger than this.
enum { MOST_CELLS_TO_MOVE = 30 };

// A proof from edge to edge is also stored turned round if it took this many nodes.
enum { WORK_TO_TURN = 8 };

static unsigned turn_ring(unsigned ring) {
    return (ring << 1 | ring >> 5) & 63;
}

// Whether a stone's neighbours all touch each other without it, given the rings of those that are
// its side's stones and of those in the carrier.
static bool joins_nothing(unsigned stones, unsigned carrier) {
    if (!stones)
        return count_bits(carrier) <= 1 ||
               (count_bits(carrier) == 2 && (carrier & turn_ring(carrier)));
    unsigned beside = turn_ring(stones) | stones >> 1 | stones << 5;
    return count_bits(stones & ~turn_ring(stones)) <= 1 && !(carrier & ~beside);
}

// Takes away the stones that join nothing, but not the target's last.
static Cells needed_stones(Cells stones, const Cells *carrier, const Cells *target, int size) {
    Move list[MAX_CELLS];
    int count = cells_list(cells_and(stones, board_cells(size)), list);
    for (int before = count + 1; count < before;) {
        before = count;
        for (int i = count - 1; i >= 0; i--) {
            unsigned ring = cells_ring(&stones, list[i]);
            if ((ring || !cells_has(target, list[i])) &&
                joins_nothing(ring, cells_ring(carrier, list[i]))) {
                cells_flip(&stones, list[i]);
                list[i] = list[--count];
            }
        }
    }
    return stones;
}

static Template template_of(const Proof *proof, int edge, Cells stones, Cells carrier,
                            Cells target) {
    stones = needed_stones(stones, &carrier, &target, proof->size);
    Shape needed = shape_of(&stones, proof->size);
    return (Template){needed,
                      needed | shape_of(&carrier, proof->size),
                      needed & shape_of(&target, proof->size),
                      (uint8_t)proof->winner,
                      (uint8_t)edge,
                      (uint8_t)(bit_length(proof->work) - 1)};
}

// A way to move a template: to an edge, mirrored or not, and along the edge.
typedef struct {
    int edge, shift;
    bool mirrors;
} Placement;

// Returns false if a cell would leave the board.
static bool place(Template *image, const Template *template, Placement to, int size) {
    *image = (Template){.side = template->side, .edge = (uint8_t)to.edge};
    int last = size - 1;
    FOR_EACH_WIDE_BIT (cell, template->zone) {
        int row = cell / TEMPLATE_BOARD, col = cell % TEMPLATE_BOARD;
        int depth = template->side == BLACK ? row : col, along = row + col - depth;
        if (template->edge)
            depth = last - depth, along = last - along;
        along = (to.mirrors ? last - along - depth : along) + to.shift;
        if (along < 0 || along > last)
            return false;
        if (to.edge)
            depth = last - depth, along = last - along;
        Shape moved = template->side == BLACK ? shape_at(depth, along) : shape_at(along, depth);
        image->zone |= moved;
        image->stones |= template->stones & wide_bit(cell) ? moved : 0;
        image->target |= template->target & wide_bit(cell) ? moved : 0;
    }
    return true;
}

static void add_everywhere(TemplateStore *store, const Template *template, int size) {
    Template image;
    for (int way = 0; way < 4; way++)
        for (int shift = 1 - size; shift < size; shift++) {
            Placement to = {way % 2, shift, way / 2};
            bool is_itself = to.edge == template->edge && !to.shift && !to.mirrors;
            if (!is_itself && place(&image, template, to, size))
                templates_add(store, &image);
        }
}

static void add_turned(TemplateStore *store, const Template *template, int size) {
    Template image;
    place(&image, template, (Placement){.edge = !template->edge}, size);
    image.edge = template->target ? image.edge : 0;
    image.credit = template->credit;
    templates_add(store, &image);
}

static void add_if_new(TemplateStore *store, const Proof *proof, const Template *template) {
    if (templates_imply(store, template))
        return;
    templates_add(store, template);
    if (template->target && count_wide(template->zone) <= MOST_CELLS_TO_MOVE)
        add_everywhere(store, template, proof->size);
    else if (proof->work >= WORK_TO_TURN)
        add_turned(store, template, proof->size);
}

// Takes one group out of `stones`. Returns false if there is none left.
static bool take_any_group(Cells *stones, Cells *group, int size) {
    for (int row = 1; row <= size; row++)
        if (stones->row[row]) {
            *group =
                cells_flood(cells_of(cell_at(row, lowest_bit(stones->row[row]))), stones, size);
            *stones = cells_minus(*stones, *group);
            return true;
        }
    return false;
}

// If every way through the proof passes through `cut`, then the part on each side is a proof of its
// own. That of `edge` is learnt, with a target of real stones: the scaffold is not on any board.
static void learn_part(TemplateStore *store, const Proof *proof, int edge, Cells cut) {
    int size = proof->size;
    Cells within = cells_minus(cells_or(proof->stones, proof->carrier), cut);
    Cells part = cells_flood(edge_cells(size, proof->winner, edge), &within, size);
    Cells carrier = cells_and(part, proof->carrier);
    if (cells_any(cells_and(part, edge_cells(size, proof->winner, !edge))) || !cells_any(carrier))
        return;
    Cells contacts = cells_and(part, cells_grow(cut)), target;
    Cells real = cells_minus(cells_and(cut, board_cells(size)), proof->scaffold);
    while (take_any_group(&real, &target, size))
        if (!cells_any(cells_minus(contacts, cells_grow(target)))) {
            Cells stones = cells_or(cells_minus(part, carrier), target);
            Template template = template_of(proof, edge, stones, carrier, target);
            add_if_new(store, proof, &template);
        }
}

static void learn_parts(TemplateStore *store, const Proof *proof) {
    Cells rest = proof->stones, group;
    for (int edge = 0; edge < 2; edge++) {
        group = cells_flood(edge_cells(proof->size, proof->winner, edge), &rest, proof->size);
        rest = cells_minus(rest, group);
        if (cells_any(cells_and(group, proof->scaffold)))
            learn_part(store, proof, !edge, group);
    }
    while (take_any_group(&rest, &group, proof->size))
        for (int edge = 0; edge < 2; edge++)
            learn_part(store, proof, edge, group);
}

// What took no search is not cut into parts, since H-search finds those by itself.
void learn_from(TemplateStore *store, const Proof *proof) {
    if (!store || is_connected(&proof->stones, proof->size, proof->winner))
        return;
    Template whole = template_of(proof, 0, proof->stones, proof->carrier, (Cells){0});
    add_if_new(store, proof, &whole);
    if (proof->work > 0)
        learn_parts(store, proof);
}
