// Works out the value of every colouring of every shape, from the values of the smaller ones.
#include <string.h>

#include "cgt/tablebase.h"

// What is left of a shape once a stone has gone from it: up to four pieces.
typedef struct {
    int count;
    struct {
        const ShapeEntry *entry;
        int stones;
        uint8_t members[MOST_TABLE_STONES];
    } pieces[4];
} Remains;

typedef struct {
    FormStore *store;
    Catalogue catalogue;
    CanonicalForm *values;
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
        remains->pieces[remains->count].entry =
            shape_lookup(&builder->catalogue.shape_index, shape_key(&part));
        remains->pieces[remains->count].stones = part.count;
        remains->count += part.count > 1;
    }
}

static CanonicalForm value_of_remains(Builder *builder, const Remains *remains,
                                      uint32_t colouring) {
    CanonicalForm sum = FORM_ZERO;
    for (int i = 0; i < remains->count; i++) {
        const ShapeEntry *entry = remains->pieces[i].entry;
        uint32_t part = 0;
        for (int j = 0; j < remains->pieces[i].stones; j++)
            part |= (colouring >> remains->pieces[i].members[j] & 1) << entry->bits[j];
        sum = form_sum(builder->store, sum,
                       form_of_colouring(builder->values, entry, remains->pieces[i].stones, part));
    }
    return sum;
}

static CanonicalForm value_of(Builder *builder, int stones, uint32_t colouring) {
    RawGame game;
    game.count[LEFT] = game.count[RIGHT] = 0;
    for (int from = 0; from < stones; from++) {
        int side = (int)(colouring >> from & 1);
        FOR_EACH_BIT (to, builder->neighbours[from] & (side == LEFT ? colouring : ~colouring))
            raw_game_add_option(
                builder->store, &game, side,
                value_of_remains(builder, &builder->remains[from], colouring ^ 1U << to));
    }
    return canonical_form_of(builder->store, &game);
}

static void fill_shape(Builder *builder, const Shape *shape, CanonicalForm *values) {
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
        values[colouring] = value_of(builder, shape->count, colouring);
}

static bool pack(const Builder *builder, int stones, TableFile *file) {
    const Forms *forms = form_store_forms(builder->store);
    const Catalogue *catalogue = &builder->catalogue;
    TableHeader header = {(uint32_t)stones, catalogue->shape_index.slot_count, forms->info_count,
                          forms->option_count, catalogue->value_count};
    if (!table_file_create(file, tablebase_size(&header)))
        return false;
    memcpy(file->data, &header, sizeof header);
    Tablebase table = tablebase_in(file);
    memcpy(table.shape_index.slots, catalogue->shape_index.slots,
           header.slot_count * sizeof(ShapeEntry));
    memcpy(table.forms.infos, forms->infos, header.info_count * sizeof(FormInfo));
    memcpy(table.forms.options, forms->options, header.option_count * sizeof(CanonicalForm));
    memcpy(table.values, builder->values, header.value_count * sizeof(CanonicalForm));
    return true;
}

bool tablebase_fill(TableFile *file, int stones, Search *search) {
    Builder builder = {form_store_new(), catalogue_make(stones)};
    builder.values = allocate(builder.catalogue.value_count, sizeof(CanonicalForm));
    uint32_t done = 0;
    for (const Shape *shape = builder.catalogue.shapes;
         done < builder.catalogue.value_count && search_goes_on(search); shape++) {
        fill_shape(&builder, shape, builder.values + done);
        done += colourings(shape->count);
    }
    bool ok = done == builder.catalogue.value_count && pack(&builder, stones, file);
    form_store_free(builder.store);
    catalogue_release(&builder.catalogue);
    free(builder.values);
    return ok;
}
