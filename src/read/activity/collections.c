#include "read/activity/collections.h"

#include "read/activity/ledger.h"

static void add_pause(Schedule *schedule, Range pause) {
    uint64_t length = ledger_length_in_range(schedule, pause);
    schedule->totals.paused += length;
    schedule->totals.longest_pause = later(schedule->totals.longest_pause, length);
}

void collection_settle(Schedule *schedule, Capability *capability) {
    if (capability->is_unsettled)
        schedule->totals.collecting += ledger_record(
            schedule, capability->track, capability->collection, capability->generation);
    capability->is_unsettled = false;
}

void collection_end(Schedule *schedule, Capability *capability, Range stretch) {
    capability->collection = stretch;
    capability->is_unsettled = true;
    capability->doing = DOING_NOTHING;
    if (capability->is_leader)
        add_pause(schedule, stretch);
    capability->is_leader = false;
    if (!capability->is_listening)
        collection_settle(schedule, capability);
}

void collection_start(Schedule *schedule, Capability *capability, uint64_t time) {
    ledger_advance(schedule, capability, time);
    collection_settle(schedule, capability);
    if (!capability->is_listening)
        ARRAY_PUSH(schedule->listeners, (uint32_t)(capability - schedule->capabilities.items));
    capability->doing = DOING_GC;
    capability->generation = schedule->collector;
    capability->is_listening = capability->has_stepped = schedule->has_collections = true;
}

void collection_hear_generation(Schedule *schedule, Capability *leader, uint16_t generation) {
    leader->is_leader = leader->doing == DOING_GC;
    if (leader->is_unsettled)
        add_pause(schedule, leader->collection);
    Numeral label = numeral_append(numeral_of("generation "), number_plain(generation, 0).text);
    NodeId node = ledger_collector(schedule, numeral_slice(&label));
    while (schedule->listeners.count) {
        Capability *listener = &schedule->capabilities.items[ARRAY_POP(schedule->listeners)];
        listener->generation = node;
        listener->is_listening = false;
        collection_settle(schedule, listener);
    }
}

void collection_end_sync(Schedule *schedule, uint64_t time) {
    Range pause = {schedule->sync_start, time};
    schedule->sync_start = 0;
    if (!pause.start)
        return;
    add_pause(schedule, pause);
    NodeId node = ledger_collector(schedule, SLICE("non-moving sync"));
    for (size_t i = 1; i < schedule->capabilities.count; i++) {
        Capability *capability = &schedule->capabilities.items[i];
        if (capability->doing != DOING_NOTHING)
            continue;
        ledger_advance(schedule, capability, pause.start);
        Range stretch = {capability->since, later(capability->since, time)};
        schedule->totals.collecting += ledger_record(schedule, capability->track, stretch, node);
        capability->since = stretch.end;
    }
}
