// Builds a residual net from the tensors of its file.
#pragma once

#include "engines/core/nn/net_file.h"
#include "engines/core/resnet/resnet.h"

// Takes the rest of the file, and keeps no pointer into it. Returns NULL on failure.
Resnet *resnet_load(NetFile *file, Error *error);
void resnet_free(Resnet *net);
