#include "engines/core/nnue/nnue.h"

EMBED_FILE(built_in_net, "engines/gobblet/nn/gobblet.net");

const NetKind NET = {"gobblet nnue 1", built_in_net, built_in_net_end, nnue_use};
