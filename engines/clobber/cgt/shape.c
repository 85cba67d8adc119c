#include "cgt/shape.h"

// Shapes are turned about a point from which every cell stays at a positive row and column.
enum { CENTRE = SHAPE_STRIDE / 2 };

uint64_t shape_key(const Shape *shape) {
    uint64_t key = 1;
    for (int i = 0; i < shape->count; i++)
        key = shape_key_add(key, shape->cells[i] - shape->cells[0]);
    return key;
}

// Adds a cell in its place, and does the same with its label.
static void insert_cell(Shape *shape, uint8_t *labels, int cell, int label) {
    int place = shape->count++;
    for (; place > 0 && shape->cells[place - 1] > cell; place--) {
        shape->cells[place] = shape->cells[place - 1];
        labels[place] = labels[place - 1];
    }
    shape->cells[place] = (int16_t)cell;
    labels[place] = (uint8_t)label;
}

static void add_images(Catalogue *catalogue, const Shape *shape) {
    for (int image = 0; image < 8; image++) {
        Shape turned = {0};
        ShapeEntry entry = {.first = catalogue->value_count};
        for (int i = 0; i < shape->count; i++) {
            int row = shape->cells[i] / SHAPE_STRIDE - CENTRE,
                col = shape->cells[i] % SHAPE_STRIDE - CENTRE;
            row = image & 1 ? -row : row;
            col = image & 2 ? -col : col;
            insert_cell(&turned, entry.bits,
                        image & 4 ? SHAPE_STRIDE * col + row : SHAPE_STRIDE * row + col, i);
        }
        entry.key = shape_key(&turned);
        ShapeEntry *slot = shape_lookup(&catalogue->shape_index, entry.key);
        *slot = slot->key ? *slot : entry;
    }
    catalogue->shapes[catalogue->shape_count++] = *shape;
    catalogue->value_count += colourings(shape->count);
}

static void add_if_new(Catalogue *catalogue, Shape shape, int cell) {
    uint8_t labels[MOST_TABLE_STONES] = {0};
    for (int i = 0; i < shape.count; i++)
        if (shape.cells[i] == cell)
            return;
    insert_cell(&shape, labels, cell, 0);
    if (!shape_lookup(&catalogue->shape_index, shape_key(&shape))->key)
        add_images(catalogue, &shape);
}

// Each stone makes under four times as many shapes, so the slots stay at most half full.
Catalogue catalogue_make(int stones) {
    static const int STEPS[] = {1, SHAPE_STRIDE, -1, -SHAPE_STRIDE};
    uint32_t slots = 1U << max(2 * stones - 3, 10);
    Catalogue catalogue = {allocate(slots / 8, sizeof(Shape)),
                           .shape_index = {allocate(slots, sizeof(ShapeEntry)), slots}};
    add_images(&catalogue, &(Shape){{SHAPE_STRIDE * CENTRE + CENTRE}, 1});
    for (const Shape *shape = catalogue.shapes; shape->count < stones; shape++)
        for (int i = 0; i < 4 * shape->count; i++)
            add_if_new(&catalogue, *shape, shape->cells[i / 4] + STEPS[i % 4]);
    return catalogue;
}

void catalogue_release(Catalogue *catalogue) {
    free(catalogue->shapes);
    free(catalogue->shape_index.slots);
}
