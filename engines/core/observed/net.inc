// The Makefile writes a C file for each game with an observation. That file defines FOLDER_NAME,
// and NET_PATH if the folder holds a net, and then includes this one.
#include "engines/core/nnue/nnue.h"

#define DESIGN FOLDER_NAME " nnue 1"
_Static_assert(sizeof DESIGN <= 32, "the name of a game's folder has at most 24 characters");

const char GAME_NAME[] = FOLDER_NAME, GAME_TITLE[] = "Plywood " FOLDER_NAME;

#ifdef NET_PATH
EMBED_FILE(built_in_net, NET_PATH);
const NetKind NET = {DESIGN, built_in_net, built_in_net_end, nnue_use};
#else
const NetKind NET = {DESIGN, NULL, NULL, nnue_use};
#endif
