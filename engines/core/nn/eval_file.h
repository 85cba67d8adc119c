// The option EvalFile, which puts the net in a file in place of the built-in one.
#pragma once

#include "engines/core/nn/net_file.h"

// The game's nn/net.c defines NET.
typedef struct {
    const char *design;         // changes whenever the meaning of the inputs or outputs does
    const uint8_t *start, *end; // of the built-in net; NULL if the game has none yet
    bool (*use)(NetFile *file, Error *error); // copies the tensors, or fails and changes nothing
} NetKind;

extern const NetKind NET;

bool net_load(const NetKind *kind, const void *bytes, size_t size, Error *error);

// Ends the program if the net is unusable.
void net_load_built_in(const NetKind *kind);

// While it is empty, the built-in net is used.
extern char *eval_file;

// Whether any net is in use.
extern bool eval_file_is_loaded;

#define EVAL_FILE_OPTION TEXT_OPTION("EvalFile", eval_file), .apply = eval_file_load

// Loads the built-in net, if there is one.
void eval_file_init(void);

// Loads the net that `eval_file` names. On failure the net in use stays.
bool eval_file_load(Error *error);

// Of the net in use.
uint32_t eval_file_checksum(void);
