#include "transform/transfer.h"

#include "base/sort.h"

static const NodeId *nodes_for(const Mapping *mapping, const Metric *metric) {
    return mapping->nodes_of_calls && metric_is(metric, METRIC_ENTRIES) ? mapping->nodes_of_calls
                                                                        : mapping->nodes;
}

/* Fixes are for whole functions, so they hold only if no stack is dropped and no cost moves. */
static bool keeps_functions_whole(const Profile *into, const Profile *from,
                                  const Mapping *mapping) {
    for (size_t node = 1; node < from->trie.count; node++)
        if (mapping->nodes[node] == NODE_NONE || into->trie.nodes[mapping->nodes[node]].frame !=
                                                     mapping->frames[from->trie.nodes[node].frame])
            return false;
    return true;
}

static void transfer_fixes(Column *column, const Column *source, const Mapping *mapping) {
    for (const OwnFix *fix = source->fixes.items; fix < ARRAY_END(source->fixes); fix++)
        ARRAY_PUSH(column->fixes, (OwnFix){mapping->frames[fix->frame], fix->amount});
}

static bool transfer_column(Profile *into, const Profile *from, const Column *source,
                            const Mapping *mapping) {
    Column *column = profile_add_column(into, source->metric, mapping->first_run + source->run);
    column->moment = source->moment;
    column->is_estimate |= source->is_estimate;
    column->omits_runtime |= source->omits_runtime;
    column->may_lack += source->may_lack;
    column->may_exceed += source->may_exceed;
    const NodeId *nodes = nodes_for(mapping, source->metric);
    for (size_t node = 0; node < from->trie.count; node++)
        if (nodes[node] != NODE_NONE && !column_add(column, nodes[node], source->own[node]))
            return false;
    if (source->fixes.count && keeps_functions_whole(into, from, mapping))
        transfer_fixes(column, source, mapping);
    return true;
}

static void transfer_history(Profile *into, const Profile *from, const Mapping *mapping) {
    bool keeps_fixes = from->history.count && keeps_functions_whole(into, from, mapping);
    for (size_t i = 0; i < from->history.count; i++) {
        const PackedColumn *source = &from->history.items[i];
        PackedColumn packed = packed_like(&source->head);
        packed.head.metric = profile_add_metric(into, source->head.metric);
        packed.head.run += mapping->first_run;
        const NodeId *nodes = nodes_for(mapping, source->head.metric);
        for (Unpacker next = {source}; unpacker_next(&next);)
            if (nodes[next.node] != NODE_NONE)
                packed_add(&packed, nodes[next.node], next.cost);
        packed_finish(&packed);
        if (keeps_fixes)
            transfer_fixes(&packed.head, &source->head, mapping);
        ARRAY_PUSH(into->history, packed);
    }
}

static void transfer_track(Profile *into, const Track *source, const Mapping *mapping) {
    const NodeId *nodes = nodes_for(mapping, source->metric);
    Track track = *source;
    track.name = arena_copy(&into->storage, source->name);
    track.metric = profile_metric(into, source->metric->id);
    track.samples = (Samples){0};
    for (size_t i = 0; i < source->samples.count; i++) {
        Sample sample = source->samples.items[i];
        sample.node = nodes[sample.node];
        if (sample.node != NODE_NONE)
            ARRAY_PUSH(track.samples, sample);
    }
    ARRAY_PUSH(into->tracks, track);
}

static void transfer_moments(Profile *into, const Profile *from) {
    for (size_t i = 0; i < from->markers.count; i++) {
        Marker marker = from->markers.items[i];
        ARRAY_PUSH(into->markers, (Marker){marker.time, arena_copy(&into->storage, marker.text)});
    }
    SORT_BY_MEMBER(into->markers, Marker, time);
    for (size_t i = 0; i < from->heap_sizes.count; i++)
        ARRAY_PUSH(into->heap_sizes, from->heap_sizes.items[i]);
    SORT_BY_MEMBER(into->heap_sizes, Reading, time);
    if (!into->clock)
        into->clock = from->clock;
}

static void transfer_words(Profile *into, const Profile *from, RunId first_run) {
    while (into->runs.count < first_run + from->runs.count)
        ARRAY_PUSH(into->runs, SLICE(""));
    for (size_t run = 0; run < from->runs.count; run++)
        if (!into->runs.items[first_run + run].size)
            into->runs.items[first_run + run] = arena_copy(&into->storage, from->runs.items[run]);
    if (!into->program.size)
        into->program = arena_copy(&into->storage, from->program);
    if (!into->advice)
        into->advice = from->advice;
    for (size_t i = 0; i < from->notices.count; i++) {
        Notice notice = from->notices.items[i];
        notice.text = arena_copy(&into->storage, notice.text);
        notice.metric = notice.metric ? profile_metric(into, notice.metric->id) : NULL;
        profile_add_notice(into, notice);
    }
    if (from->loss)
        profile_notice_loss(into, "%s", from->loss);
}

bool transfer(Profile *into, const Profile *from, const Mapping *mapping) {
    for (size_t i = 0; i < from->columns.count; i++)
        if (!transfer_column(into, from, from->columns.items[i], mapping))
            return false;
    transfer_history(into, from, mapping);
    for (size_t i = 0; i < from->tracks.count; i++)
        transfer_track(into, &from->tracks.items[i], mapping);
    for (size_t i = 0; i < from->heaps.count; i++) {
        ARRAY_PUSH(into->heaps, heap_mapped(&from->heaps.items[i], mapping->nodes));
        ARRAY_LAST(into->heaps).run += mapping->first_run;
    }
    transfer_moments(into, from);
    transfer_words(into, from, mapping->first_run);
    profile_finish(into);
    return true;
}

bool transfer_stacks(Profile *into, const Profile *from, const FrameId *frame_map,
                     RunId first_run) {
    NodeId *nodes = NEW_ZEROED(NodeId, from->trie.count);
    for (size_t id = 1; id < from->trie.count; id++) {
        const Node *node = &from->trie.nodes[id];
        nodes[id] = trie_child(&into->trie, nodes[node->parent], frame_map[node->frame]);
    }
    bool fits = transfer(into, from, &(Mapping){frame_map, nodes, .first_run = first_run});
    free(nodes);
    return fits;
}

FrameId *transfer_frames(Profile *into, const Profile *from) {
    FrameId *map = NEW_ZEROED(FrameId, from->frames.count);
    for (size_t frame = 0; frame < from->frames.count; frame++)
        map[frame] = frames_intern(&into->frames, &from->frames.items[frame]);
    return map;
}

void transfer_in_place(Profile *profile, const FrameId *frame_map) {
    Profile result = profile_new();
    transfer_stacks(&result, profile, frame_map, 0);
    frames_free(&result.frames);
    result.frames = profile->frames;
    profile->frames = (Frames){0};
    profile_free(profile);
    *profile = result;
}
