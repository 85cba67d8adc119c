#include "nn/convolve.h"
#include "tests/engines/core/fixture.h"

TEST(every_kernel_gives_the_same_bytes) {
    static Parameters parameters;
    static Layer layer;
    static _Alignas(64) Features in[PLANE_CELLS], out[MOST_KERNELS][PLANE_CELLS];
    Random random = random_seeded(1);
    for (int i = 0; i < PARAMETER_COUNT; i++)
        ((int16_t *)&parameters)[i] = (int16_t)(random_below(&random, 2 * CEILING + 1) - CEILING);
    Convolve kernels[MOST_KERNELS];
    int count = convolve_kernels(kernels);
    for (int size = 2; size <= MAX_SIZE; size++) {
        Layout layout = layout_of(size);
        layer_load(&layer, &parameters, size % LAYERS);
        for (size_t i = 0; i < sizeof in; i++)
            ((uint8_t *)in)[i] = (uint8_t)random_below(&random, CEILING + 1);
        for (int i = 0; i < count; i++) {
            memcpy(out[i], in, sizeof in);
            kernels[i](&layer, &layout, in + MARGIN, out[i] + MARGIN);
            ck_assert_mem_eq(out[i], out[0], sizeof in);
        }
        ck_assert_mem_ne(out[0], in, sizeof in);
    }
}

TEST(the_net_sees_both_colours_alike) {
    PolicyValue black, white;
    net_evaluate(position_of("fen ...../..w../.b.../...../..... b"), &black);
    net_evaluate(position_of("fen ...../..w../.b.../...../..... w"), &white);
    ck_assert(black.chance == white.chance);
}

TEST(the_net_knows_a_central_opening_from_one_at_the_edge) {
    PolicyValue central, edge;
    net_evaluate(position_of("startpos moves f6"), &central);
    net_evaluate(position_of("startpos moves c1"), &edge);
    ck_assert(central.chance < 0.4F && edge.chance > 0.6F);
}
