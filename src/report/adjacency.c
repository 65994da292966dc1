#include "report/adjacency.h"

Adjacency adjacency_new(const Edges *edges, EdgeEnd end, const uint64_t *costs) {
    size_t count = edges->count - 1;
    size_t frame_count = edges->profile->frames.count;
    Keyed *order = NEW_ZEROED(Keyed, count);
    size_t *starts = NEW_ZEROED(size_t, frame_count + 1);
    for (EdgeId id = 1; id < edges->count; id++)
        order[id - 1] = (Keyed){~edges->items[id].calls, id};
    if (costs) {
        sort_keyed(order, count);
        for (size_t i = 0; i < count; i++)
            order[i].key = ~costs[order[i].id];
        sort_keyed(order, count);
    }
    for (size_t i = 0; i < count; i++) {
        const Edge *edge = &edges->items[order[i].id];
        order[i].key = end == BY_CALLER ? edge->caller : edge->callee;
        starts[order[i].key + 1]++;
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
