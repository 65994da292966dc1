#include "transform/join.h"

#include "transform/census.h"
#include "transform/transfer.h"

uint64_t join_stamp_of(Slice text) {
    uint64_t stamp = 0;
    for (text = slice_trim(text); text.size;) {
        Slice word = slice_shift_word(&text);
        uint64_t hash = 0;
        for (size_t i = 0; i < word.size; i++)
            hash = word.data[i] == '"' ? hash : hash_pair(hash, (unsigned char)word.data[i]);
        stamp += slice_contains(word, "+RTS") || slice_contains(word, "-RTS") ? 0 : hash;
    }
    return stamp;
}

typedef struct {
    Profile *report;
    const Profile *heap_file;
    const Heap *heap;
    HashIndex numbers; /* of the heap's bands */
    NodeId *nodes;     /* by band: the report's, or NODE_NONE */
    ARRAY(FrameId) path;
} Join;

/* The label may be cut short, and a CAF's starts with its module. */
static bool is_label_of(const Frame *written, const Frame *row) {
    if (frame_is_caf(written))
        return frame_is_caf(row) && slice_equals(written->module, row->module);
    Slice label = written->label;
    label.size -= slice_ends_with(label, "...") ? strlen("...") : 0;
    Slice whole = slice_is(row->label, "CAF") ? row->module : row->label;
    return slice_equals(slice_take(label, whole.size), slice_take(whole, label.size));
}

static NodeId node_of_path(Join *join) {
    NodeId node = NODE_ROOT;
    for (size_t i = 0; i < join->path.count; i++)
        node = trie_child(&join->report->trie, node, join->path.items[i]);
    return node;
}

/* False if the number is that of another function in the heap. */
static bool place_bands_of_row(Join *join, const NumberedRow *row) {
    const Profile *heap_file = join->heap_file;
    join->path.count = row->depth - 1;
    ARRAY_PUSH(join->path, row->frame);
    HashProbe probe = hash_probe(&join->numbers, hash_pair(row->number, 0));
    for (HeapBandId id; hash_probe_next(&probe, &id);) {
        const HeapBand *band = &join->heap->bands.items[id];
        if (band->row_number != row->number)
            continue;
        if (!is_label_of(&heap_file->frames.items[heap_file->trie.nodes[band->node].frame],
                         &join->report->frames.items[row->frame]))
            return false;
        join->nodes[id] = node_of_path(join);
    }
    return true;
}

static bool place_bands(Join *join, const ReportRows *rows) {
    for (HeapBandId id = 0; id < join->heap->bands.count; id++) {
        join->nodes[id] = NODE_NONE;
        if (join->heap->bands.items[id].row_number)
            hash_index_add(&join->numbers, hash_pair(join->heap->bands.items[id].row_number, 0),
                           id);
    }
    for (size_t i = 0; i < rows->rows.count; i++)
        if (!place_bands_of_row(join, &rows->rows.items[i]))
            return false;
    return true;
}

/* A band without a row, such as SYSTEM, keeps the stack that its label gives. */
static void transfer_heap(Join *join) {
    const Trie *trie = &join->heap_file->trie;
    Profile *report = join->report;
    bool *is_needed = NEW_ZEROED(bool, trie->count);
    for (HeapBandId id = 0; id < join->heap->bands.count; id++)
        is_needed[join->heap->bands.items[id].node] |= join->nodes[id] == NODE_NONE;
    for (size_t node = trie->count; --node;)
        is_needed[trie->nodes[node].parent] |= is_needed[node];
    NodeId *nodes = NEW_ZEROED(NodeId, trie->count);
    FrameId *frames = NEW_ZEROED(FrameId, join->heap_file->frames.count);
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        if (!is_needed[id])
            continue;
        frames[node->frame] =
            frames_intern(&report->frames, &join->heap_file->frames.items[node->frame]);
        nodes[id] = trie_child(&report->trie, nodes[node->parent], frames[node->frame]);
    }
    transfer(report, join->heap_file, &(Mapping){frames, nodes});
    for (HeapBandId id = 0; id < join->heap->bands.count; id++)
        if (join->nodes[id] != NODE_NONE)
            report->heaps.items[0].bands.items[id].node = join->nodes[id];
    report->heaps.items[0].stamp = 0;
    census_choose(report, NULL);
    free(is_needed);
    free(nodes);
    free(frames);
}

bool join_heap(Profile *report, const ReportRows *rows, const Profile *heap_file, Place place,
               Log *log) {
    const Heap *heap = &heap_file->heaps.items[0];
    Join join = {report, heap_file, heap, .nodes = NEW_ARRAY(NodeId, heap->bands.count)};
    bool is_same_run = (!rows->stamp || rows->stamp == heap->stamp) && place_bands(&join, rows);
    if (is_same_run)
        transfer_heap(&join);
    hash_index_free(&join.numbers);
    free(join.nodes);
    free(join.path.items);
    return is_same_run ||
           LOG_ERROR(log, place,
                     "the report and the .hp file are of different runs: their dates, command "
                     "lines or cost centres differ; write both at once, with `+RTS -P -hc`");
}
