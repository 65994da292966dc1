#include "report/adjacency.h"

Adjacency adjacency_new(const Edges *edges, EdgeEnd end) {
    size_t count = edges->count - 1;
    size_t frame_count = edges->profile->frames.count;
    Keyed *order = NEW_ZEROED(Keyed, count);
    size_t *starts = NEW_ZEROED(size_t, frame_count + 1);
    for (EdgeId id = 1; id < edges->count; id++) {
        FrameId frame = end == BY_CALLER ? edges->items[id].caller : edges->items[id].callee;
        order[id - 1] = (Keyed){frame, id};
        starts[frame + 1]++;
    }
    sort_keyed(order, count);
    for (size_t frame = 0; frame < frame_count; frame++)
        starts[frame + 1] += starts[frame];
    return (Adjacency){order, starts};
}

void adjacency_free(Adjacency *adjacency) {
    free(adjacency->order);
    free(adjacency->starts);
    *adjacency = (Adjacency){0};
}

void adjacency_sort(Adjacency *adjacency, FrameId frame, const Edges *edges,
                    const uint64_t *costs) {
    Keyed *run = adjacency->order + adjacency->starts[frame];
    size_t count = adjacency->starts[frame + 1] - adjacency->starts[frame];
    for (size_t i = 0; i < count; i++)
        run[i].key = ~edges->items[run[i].id].calls;
    sort_keyed(run, count);
    for (size_t i = 0; i < count; i++)
        run[i].key = ~costs[run[i].id];
    sort_keyed(run, count);
}
