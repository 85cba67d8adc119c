// A batch of samples as one graph, for scripts/training/graph_net.py. Its stones are numbered
// from 1, and 0 is no stone.
#include "engines/core/train/trainer.h"
#include "nn/graph.h"

const int GRAPH_LIMITS[2] = {MAX_CELLS, MAX_MOVES};

typedef struct {
    int64_t features[VIEWS], neighbours[RELATIONS][DIRECTIONS];
    int64_t owner; // twice its sample's number, and 1 more if it is the opponent's
} BatchStone;

typedef struct {
    int64_t from, to, kind;
} BatchArc;

typedef struct {
    float summary[SUMMARY], scale;
    float is_open; // 0 if the small groups decide the game, so that the net is never asked
    float chance, stone_count;
} Extras;

static int64_t number_of(int stone, int before) {
    return stone == NO_STONE ? 0 : before + 1 + stone;
}

static void encode_stones(const Graph *graph, int sample, int before, BatchStone *stones) {
    for (int i = 0; i < graph->stone_count; i++) {
        BatchStone *stone = &stones[before + i];
        for (int view = 0; view < VIEWS; view++)
            stone->features[view] = graph->stones[i].features[view];
        for (int relation = 0; relation < RELATIONS; relation++)
            for (int way = 0; way < DIRECTIONS; way++)
                stone->neighbours[relation][way] =
                    number_of(graph->stones[i].neighbours[relation][way], before);
        stone->owner = 2 * sample + (i >= graph->own_count);
    }
}

// `shares` must start as zeros.
int trainer_encode(const Sample *samples, int count, uint64_t seed, BatchStone *stones,
                   BatchArc arcs[][MAX_MOVES], float shares[][MAX_MOVES], Extras *extras) {
    (void)seed; // the net is the same for every image of a position
    int before = 0;
    for (int n = 0; n < count; n++) {
        Position position;
        if (!trainer_parse(samples[n].fen, &position))
            return FAILED;
        Sum sum = sum_of(&position);
        Graph graph;
        Move moves[MAX_MOVES];
        graph_of(&position, &sum, &graph, moves);
        encode_stones(&graph, n, before, stones);
        for (int i = 0; i < graph.arc_count; i++) {
            Arc arc = graph.arcs[i];
            arcs[n][i] =
                (BatchArc){number_of(arc.from, before), number_of(arc.to, before), arc.kind};
            for (int j = 0; j < SAMPLE_MOVES; j++)
                shares[n][i] += samples[n].moves[j] == moves[i] ? samples[n].targets[j].share : 0;
        }
        extras[n] = (Extras){
            .scale = graph.scale, !sum_verdict(&sum), samples[n].chance, (float)graph.stone_count};
        memcpy(extras[n].summary, graph.summary, sizeof graph.summary);
        before += graph.stone_count;
    }
    return 0;
}
