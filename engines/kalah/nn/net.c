#include "engines/core/ordering/net.h"
#include "engines/core/nnue/nnue.h"

EMBED_FILE(built_in_net, "engines/kalah/nn/kalah.net");
EMBED_FILE(ordering_net, "engines/kalah/nn/ordering.net");

const NetKind NET = {"kalah nnue 1", built_in_net, built_in_net_end, nnue_use};
const NetKind ORDERING_NET = {"kalah ordering 1", ordering_net, ordering_net_end, ordering_use};
