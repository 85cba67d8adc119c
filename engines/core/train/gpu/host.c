#include "engines/core/train/gpu/gpu.h"
#include "protocol/base/base.h"

static const Resnet *net;

void gpu_set_net(const Resnet *new_net) {
    net = new_net;
}

Batch gpu_batch(int count) {
    return (Batch){allocate((size_t)count, sizeof(Query)), count};
}

void gpu_start(Batch *batch) {
    for (Query *query = batch->queries; query < batch->queries + batch->count; query++)
        if (query->size)
            query->value = resnet_run(net, query->size, query->inputs, query->logits);
}

void gpu_wait(Batch *batch) {
    (void)batch;
}
