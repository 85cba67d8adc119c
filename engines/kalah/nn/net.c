#include "engines/core/nnue/nnue.h"

EMBED_FILE(built_in_net, "engines/kalah/nn/kalah.net");

const NetKind NET = {"kalah nnue 1", built_in_net, built_in_net_end, nnue_use};
