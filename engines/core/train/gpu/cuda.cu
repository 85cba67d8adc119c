// The whole net in one CUDA kernel, for NVIDIA's Ampere and later. A block of threads takes one
// position, and keeps its activations in shared memory from the first layer to the last. The
// convolutions are products of byte matrices, on the tensor cores.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

// CUDA has its own min and max, so those of base.h get other names.
#define min base_min
#define max base_max
extern "C" {
#include "engines/core/train/gpu/gpu.h"
}
#undef min
#undef max

enum { LANES = 32, WARPS = 4, THREADS = WARPS * LANES };
static_assert(THREADS >= int(MOST_CHANNELS), "pooling gives each channel a thread");

// One `mma` instruction multiplies 16 cells by 32 inputs by 8 outputs. A warp works on a tile of
// CELL_PARTS by OUTPUT_PARTS of them at a time.
enum { CELL_PARTS = 4, OUTPUT_PARTS = 4, TILE_CELLS = 16 * CELL_PARTS, STEP = GPU_CHANNEL_STEP };

// Bytes after each cell's channels, which put neighbouring cells in different banks of memory.
enum { PADDING = 16 };

// The planes are laid out as on the CPU: see Layout.
struct Board {
    int size, area, channels, stride;
    int reciprocal = (1 << 16) / size + 1; // a GPU has no instruction that divides

    __device__ int place(int cell) const {
        return (cell + (cell * reciprocal >> 16) + size + 2) * stride;
    }

    __device__ int tap_offset(int tap) const {
        const int ROW[] = {-1, -1, 0, 0, 0, 1, 1}, COLUMN[] = {0, 1, -1, 0, 1, -1, 0};
        return (ROW[tap] * (size + 1) + COLUMN[tap]) * stride;
    }
};

__host__ __device__ static int plane_bytes(int size, int channels) {
    return ((size + 2) * (size + 1) + 1) * (channels + PADDING);
}

// Each lane names one row of the matrix, so the cells need not be evenly spaced.
__device__ static uint4 load_cells(const uint8_t *row) {
    uint4 cells;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(cells.x), "=r"(cells.y), "=r"(cells.z), "=r"(cells.w)
                 : "r"((unsigned)__cvta_generic_to_shared(row)));
    return cells;
}

__device__ static void multiply_add(int (&sums)[4], uint4 cells, int low, int high) {
    asm("mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(cells.x), "r"(cells.y), "r"(cells.z), "r"(cells.w), "r"(low), "r"(high));
}

// Clips two numbers to bytes, and shifts them in below those of `packed`.
__device__ static uint32_t pack(uint32_t packed, int high, int low) {
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(packed) : "r"(high), "r"(low));
    return packed;
}

// Four channels' activations. Dot products wrap each sum to 16 bits and add its bias and its skip.
// The results are clipped at twice their size, since only a whole byte saturates for free.
__device__ static uint32_t activations(const int (&sums)[OUTPUT_PARTS][4], int which, int4 biases,
                                       uint32_t skipped) {
    static_assert(2 * CEILING + 1 == UINT8_MAX);
    auto doubled = [&](int i, int bias) {
        uint32_t sum = __dp2a_lo(sums[i][which], 1, bias);
        return (int)__dp4a(skipped, (uint32_t)WEIGHT_UNIT << 8 * i, sum) >> (WEIGHT_BITS - 1);
    };
    uint32_t upper = pack(0, doubled(3, biases.w), doubled(2, biases.z));
    return pack(upper, doubled(1, biases.y), doubled(0, biases.x)) >> 1 & 0x7F7F7F7F;
}

// A lane ends with eight channels in a row, for each of two cells: `half` says which.
__device__ static void finish(const int (&sums)[OUTPUT_PARTS][4], int half, const int4 (&biases)[2],
                              bool skips, uint2 *out) {
    uint2 skipped = skips ? *out : uint2{};
    *out = {activations(sums, 2 * half, biases[0], skipped.x),
            activations(sums, 2 * half + 1, biases[1], skipped.y)};
}

__device__ static void convolve_tile(const Convolution &layer, Board board, int first, int output) {
    int lane = threadIdx.x % LANES, steps = (layer.inputs + STEP - 1) / STEP;
    int sums[CELL_PARTS][OUTPUT_PARTS][4] = {};
    const uint8_t *rows[CELL_PARTS];
    for (int i = 0; i < CELL_PARTS; i++)
        rows[i] = layer.in + board.place(min(first + 16 * i + lane % 16, board.area - 1)) +
                  lane / 16 * 16;
    const int4 *weights = (const int4 *)(layer.weights + output * TAPS * steps * STEP) + lane;
#pragma unroll 1
    for (int step = 0; step < steps; step++)
#pragma unroll
        for (int tap = 0; tap < TAPS; tap++, weights += 2 * LANES) {
            int4 pairs[] = {__ldg(weights), __ldg(weights + LANES)};
            for (int i = 0; i < CELL_PARTS; i++) {
                uint4 cells = load_cells(rows[i] + board.tap_offset(tap) + step * STEP);
                multiply_add(sums[i][0], cells, pairs[0].x, pairs[0].y);
                multiply_add(sums[i][1], cells, pairs[0].z, pairs[0].w);
                multiply_add(sums[i][2], cells, pairs[1].x, pairs[1].y);
                multiply_add(sums[i][3], cells, pairs[1].z, pairs[1].w);
            }
        }
    int channel = output + lane % 4 * 8;
    const int4 *first_bias = (const int4 *)(layer.biases + channel);
    int4 biases[2] = {first_bias[0], first_bias[1]};
#pragma unroll
    for (int i = 0; i < 2 * CELL_PARTS; i++)
        if (int cell = first + 8 * i + lane / 4; cell < board.area)
            finish(sums[i / 2], i % 2, biases, layer.skips,
                   (uint2 *)(layer.out + board.place(cell) + channel));
}

__device__ static void convolve(Convolution layer, Board board, int inputs, const uint8_t *in,
                                uint8_t *out, bool skips) {
    layer.inputs = inputs, layer.in = in, layer.out = out, layer.skips = skips;
    int parts = board.channels / STEP;
    for (int tile = threadIdx.x / LANES; tile / parts * TILE_CELLS < board.area; tile += WARPS)
        convolve_tile(layer, board, tile / parts * TILE_CELLS, tile % parts * STEP);
    __syncthreads();
}

// From here on a thread has one channel or one cell. Sums of floats keep the CPU's order.
__device__ static void pool(Board board, const uint8_t *plane, float *pooled) {
    if (int channel = threadIdx.x; channel < board.channels) {
        int sum = 0, peak = 0;
#pragma unroll 16
        for (int at = board.place(0); at < board.place(board.area); at += board.stride)
            sum += plane[at + channel], peak = max(peak, plane[at + channel]); // borders hold zeros
        pooled[channel] = (float)sum / (float)(UNIT * board.area);
        pooled[board.channels + channel] = (float)peak / UNIT;
    }
    __syncthreads();
}

__device__ static float dense_output(Dense layer, const float *in) {
    const float *weights = layer.weights + threadIdx.x;
    float sum = __ldg(weights + layer.inputs * layer.outputs);
#pragma unroll 32
    for (int i = 0; i < layer.inputs; i++)
        sum += in[i] * __ldg(weights + i * layer.outputs);
    return sum;
}

__device__ static void run_block(const Block &block, Board board, uint8_t *trunk, uint8_t *branch) {
    __shared__ float pooled[2 * MOST_CHANNELS];
    __shared__ __align__(16) int32_t biases[MOST_CHANNELS];
    convolve(block.first, board, board.channels, trunk, branch, false);
    Convolution second = block.second;
    if (block.pooling.weights) {
        pool(board, branch, pooled);
        if (int i = threadIdx.x; i < board.channels)
            biases[i] = second.biases[i] + (int)(dense_output(block.pooling, pooled) * FINE_UNIT);
        second.biases = biases;
        __syncthreads();
    }
    convolve(second, board, board.channels, branch, trunk, true);
}

__device__ static void run_heads(const Resnet &net, Board board, const uint8_t *trunk,
                                 Query &query) {
    __shared__ float pooled[2 * MOST_CHANNELS], hidden[MOST_CHANNELS];
    for (int cell = threadIdx.x; cell < board.area; cell += THREADS) {
        int sum = 0;
        for (int i = 0; i < board.channels; i++)
            sum += trunk[board.place(cell) + i] * net.policy[i];
        query.logits[cell] = (float)sum / (UNIT * FINE_UNIT);
    }
    pool(board, trunk, pooled);
    if (threadIdx.x < net.hidden.outputs)
        hidden[threadIdx.x] = fmaxf(dense_output(net.hidden, pooled), 0);
    __syncthreads();
    if (threadIdx.x == 0)
        query.value = dense_output(net.value, hidden);
}

// The queries lie in the host's memory, which saves the calls that would copy them. With the
// width a constant, most addresses are too.
template <int CHANNELS>
__global__ __launch_bounds__(THREADS, 3) static void run_net(const Resnet *__restrict__ net,
                                                             Query *queries) {
    extern __shared__ uint4 planes[];
    __shared__ int size;
    Query &query = queries[blockIdx.x];
    if (threadIdx.x == 0)
        size = query.size;
    __syncthreads();
    if (size == 0)
        return;
    Board board = {size, size * size, CHANNELS, CHANNELS + PADDING};
    uint8_t *trunk = (uint8_t *)planes, *branch = trunk + plane_bytes(size, board.channels);
    for (int i = threadIdx.x; i < 2 * (branch - trunk) / sizeof *planes; i += THREADS)
        planes[i] = {};
    __syncthreads();
    for (int cell = threadIdx.x; cell < board.area; cell += THREADS)
        *(uint4 *)(branch + board.place(cell)) = ((const uint4 *)query.inputs)[cell];
    __syncthreads();
    convolve(net->stem, board, RESNET_INPUTS, branch, trunk, false);
    for (int i = 0; i < net->block_count; i++)
        run_block(net->blocks[i], board, trunk, branch);
    run_heads(*net, board, trunk, query);
}

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "the GPU failed: %s\n", cudaGetErrorString(status));
        _Exit(EXIT_FAILURE);
    }
}

static std::vector<void *> allocations;
static const Resnet *net_on_gpu;
static int shared_bytes;
static void (*const KERNELS[])(const Resnet *, Query *) = {run_net<32>, run_net<64>, run_net<96>,
                                                           run_net<128>};
static auto kernel = KERNELS[0];

template <typename T> static T *upload(const T *items, size_t count) {
    void *copy;
    check(cudaMalloc(&copy, count * sizeof *items));
    check(cudaMemcpy(copy, items, count * sizeof *items, cudaMemcpyHostToDevice));
    allocations.push_back(copy);
    return (T *)copy;
}

// Orders the weights as convolve_tile reads them. The outputs are interleaved, so that those which
// a lane ends with are neighbours.
static void upload_layer(Convolution &layer) {
    std::vector<int8_t> packed;
    for (int tile = 0; tile < layer.outputs; tile += STEP)
        for (int step = 0; step < layer.inputs; step += STEP)
            for (int i = 0; i < TAPS * STEP * STEP; i++) {
                int half = i / QUAD % 2, lane = i / 16 % LANES, tap = i / 1024;
                int part = i / 8 % 2 + i / 512 % 2 * 2;
                int in = step + 16 * half + lane % 4 * QUAD + i % QUAD;
                int out = tile + lane / 4 * OUTPUT_PARTS + part;
                int quad = (tap * layer.inputs + in) / QUAD * layer.outputs + out;
                packed.push_back(in < layer.inputs ? layer.weights[quad * QUAD + in % QUAD] : 0);
            }
    layer.weights = upload(packed.data(), packed.size());
    layer.biases = upload(layer.biases, layer.outputs);
}

static void upload_layer(Dense &layer) {
    if (layer.weights)
        layer.weights = upload(layer.weights, (layer.inputs + 1) * layer.outputs);
}

void gpu_set_net(const Resnet *original) {
    check(cudaDeviceSynchronize());
    for (void *allocation : allocations)
        check(cudaFree(allocation));
    allocations.clear();
    Resnet net = *original;
    upload_layer(net.stem);
    for (Block *block = net.blocks; block < net.blocks + net.block_count; block++) {
        upload_layer(block->first);
        upload_layer(block->pooling);
        upload_layer(block->second);
    }
    upload_layer(net.hidden);
    upload_layer(net.value);
    net_on_gpu = upload(&net, 1);
    shared_bytes = 2 * plane_bytes(LARGEST_BOARD, net.channels);
    kernel = KERNELS[net.channels / STEP - 1];
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    check(cudaDeviceSynchronize());
}

Batch gpu_batch(int count) {
    Batch batch = {nullptr, count};
    check(cudaMallocHost(&batch.queries, count * sizeof(Query)));
    memset(batch.queries, 0, count * sizeof(Query));
    check(cudaStreamCreateWithFlags((cudaStream_t *)&batch.stream, cudaStreamNonBlocking));
    return batch;
}

void gpu_start(Batch *batch) {
    kernel<<<batch->count, THREADS, shared_bytes, (cudaStream_t)batch->stream>>>(net_on_gpu,
                                                                                 batch->queries);
    check(cudaGetLastError());
}

void gpu_wait(Batch *batch) {
    check(cudaStreamSynchronize((cudaStream_t)batch->stream));
}
