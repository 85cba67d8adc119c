#include "engines/core/ordering/net.h"

_Alignas(64) int16_t ordering_weights[ORDERING_FEATURES][ORDERING_WIDTH];

bool ordering_use(NetFile *file, Error *error) {
    Tensor tensor = {"features", 2, {1, ORDERING_FEATURES, ORDERING_WIDTH}};
    if (!net_file_take(file, &tensor, error))
        return false;
    memcpy(ordering_weights, tensor.numbers, sizeof ordering_weights);
    return true;
}
