// Works out the value of every colouring of every shape, from the values of the smaller ones.
#include <string.h>

#include "cgt/tablebase.h"

// What is left of a shape once a stone has gone from it: up to four pieces.
typedef struct {
    int count;
    struct {
        const Outline *outline;
        int stones;
        uint8_t members[MOST_TABLE_STONES];
    } pieces[4];
} Remains;

typedef struct {
    Workshop *workshop;
    Catalogue catalogue;
    Form *entries;
    unsigned neighbours[MOST_TABLE_STONES]; // of each stone of the shape in hand
    Remains remains[MOST_TABLE_STONES];
} Builder;

static unsigned piece_holding(const Builder *builder, unsigned piece, unsigned stones) {
    for (unsigned before = 0; piece != before;) {
        before = piece;
        FOR_EACH_BIT (stone, before)
            piece |= builder->neighbours[stone] & stones;
    }
    return piece;
}

static void find_remains(Builder *builder, const Shape *shape, int gone) {
    Remains *remains = &builder->remains[gone];
    *remains = (Remains){0};
    for (unsigned stones = ((1U << shape->count) - 1) ^ 1U << gone, piece; stones;
         stones ^= piece) {
        piece = piece_holding(builder, stones & -stones, stones);
        Shape part = {0};
        FOR_EACH_BIT (stone, piece) {
            remains->pieces[remains->count].members[part.count] = (uint8_t)stone;
            part.cells[part.count++] = shape->cells[stone];
        }
        remains->pieces[remains->count].outline =
            outline_of(&builder->catalogue.outlines, shape_key(&part));
        remains->pieces[remains->count].stones = part.count;
        remains->count += part.count > 1;
    }
}

static Form value_of_remains(Builder *builder, const Remains *remains, uint32_t colouring) {
    Form sum = FORM_ZERO;
    for (int i = 0; i < remains->count; i++) {
        const Outline *outline = remains->pieces[i].outline;
        uint32_t part = 0;
        for (int j = 0; j < remains->pieces[i].stones; j++)
            part |= (colouring >> remains->pieces[i].members[j] & 1) << outline->bits[j];
        sum =
            form_sum(builder->workshop, sum,
                     form_of_colouring(builder->entries, outline, remains->pieces[i].stones, part));
    }
    return sum;
}

static Form value_of(Builder *builder, int stones, uint32_t colouring) {
    Draft draft;
    draft.count[LEFT] = draft.count[RIGHT] = 0;
    for (int from = 0; from < stones; from++) {
        int side = (int)(colouring >> from & 1);
        FOR_EACH_BIT (to, builder->neighbours[from] & (side == LEFT ? colouring : ~colouring))
            draft_offer(builder->workshop, &draft, side,
                        value_of_remains(builder, &builder->remains[from], colouring ^ 1U << to));
    }
    return draft_finish(builder->workshop, &draft);
}

static void fill_shape(Builder *builder, const Shape *shape, Form *entries) {
    for (int i = 0; i < shape->count; i++) {
        builder->neighbours[i] = 0;
        for (int j = 0; j < shape->count; j++) {
            int distance = abs(shape->cells[i] - shape->cells[j]);
            builder->neighbours[i] |= (unsigned)(distance == 1 || distance == SHAPE_STRIDE) << j;
        }
    }
    for (int i = 0; i < shape->count; i++)
        find_remains(builder, shape, i);
    for (uint32_t colouring = 0; colouring < colourings(shape->count); colouring++)
        entries[colouring] = value_of(builder, shape->count, colouring);
}

static bool pack(const Builder *builder, int stones, Cached *file) {
    const Forms *forms = workshop_forms(builder->workshop);
    const Catalogue *catalogue = &builder->catalogue;
    TableHeader header = {(uint32_t)stones, catalogue->outlines.slot_count, forms->record_count,
                          forms->option_count, catalogue->entry_count};
    if (!cache_create(file, table_size(&header)))
        return false;
    memcpy(file->data, &header, sizeof header);
    GroupTable table = table_in(file);
    memcpy(table.outlines.slots, catalogue->outlines.slots, header.slot_count * sizeof(Outline));
    memcpy(table.forms.records, forms->records, header.record_count * sizeof(Record));
    memcpy(table.forms.options, forms->options, header.option_count * sizeof(Form));
    memcpy(table.entries, builder->entries, header.entry_count * sizeof(Form));
    return true;
}

bool table_build(Cached *file, int stones, Pacer pacer) {
    Builder builder = {workshop_new(), catalogue_make(stones)};
    builder.entries = allocate(builder.catalogue.entry_count, sizeof(Form));
    uint32_t done = 0;
    for (const Shape *shape = builder.catalogue.shapes;
         done < builder.catalogue.entry_count && pacer.may_go_on(pacer.context); shape++) {
        fill_shape(&builder, shape, builder.entries + done);
        done += colourings(shape->count);
    }
    bool ok = done == builder.catalogue.entry_count && pack(&builder, stones, file);
    workshop_free(builder.workshop);
    catalogue_release(&builder.catalogue);
    free(builder.entries);
    return ok;
}
