#include "model/timeline.h"

void timeline_append(Timeline *timeline, NodeId node, uint64_t cost) {
    if (timeline->lanes.count == 0)
        ARRAY_PUSH(timeline->lanes, (Lane){.name = SLICE("")});
    Lane *lane = &timeline->lanes.items[0];
    if (lane->stretches.count && ARRAY_LAST(lane->stretches).node == node)
        ARRAY_LAST(lane->stretches).cost += cost;
    else if (cost)
        ARRAY_PUSH(lane->stretches, (Stretch){.cost = cost, .node = node, .continued = NODE_NONE});
}

void timeline_free(Timeline *timeline) {
    for (size_t i = 0; i < timeline->lanes.count; i++)
        free(timeline->lanes.items[i].stretches.items);
    free(timeline->lanes.items);
    *timeline = (Timeline){0};
}
