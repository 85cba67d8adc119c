// A residual net on a GPU, which judges many positions at once. It gives the same answers as
// resnet_run. cuda.cu implements it; host.c is the same on the CPU, for machines with no GPU.
#pragma once

#include "engines/core/resnet/resnet.h"

typedef struct {
    __attribute__((aligned(16))) uint8_t inputs[LARGEST_BOARD * LARGEST_BOARD * RESNET_INPUTS];
    int size; // of the board; 0 if nothing is asked
    float value, logits[LARGEST_BOARD * LARGEST_BOARD];
} Query;

// Queries in memory that the GPU can reach. They must be left alone from gpu_start to gpu_wait.
typedef struct {
    Query *queries;
    int count;
    void *stream;
} Batch;

// The net must last until the next call. Its channels must be a multiple of GPU_CHANNEL_STEP.
enum { GPU_CHANNEL_STEP = 32 };
void gpu_set_net(const Resnet *net);

// A batch lasts as long as the process.
Batch gpu_batch(int count);

void gpu_start(Batch *batch);
void gpu_wait(Batch *batch);
