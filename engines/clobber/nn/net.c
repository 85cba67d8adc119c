#include "engines/core/ordering/net.h"
#include "engines/core/nn/eval_file.h"
#include "nn/graph_net.h"

EMBED_FILE(built_in_net, "engines/clobber/nn/clobber.net");
EMBED_FILE(ordering_net, "engines/clobber/nn/ordering.net");

const NetKind NET = {"clobber graph net 1", built_in_net, built_in_net_end, graph_net_use};
const NetKind ORDERING_NET = {"clobber ordering 1", ordering_net, ordering_net_end, ordering_use};
