#include "read/ticky/counters.h"

#include "read/metrics.h"

typedef struct {
    Slice module, label, unique, enclosing;
} StgName;

/* Removes and returns the "Data.Map" of "Data.Map.insert" or "Data.Map..:". */
static Slice shift_module(Slice *name) {
    size_t size = 0;
    for (Slice rest = *name; rest.size && is_upper(rest.data[0]);) {
        slice_split(&rest, '.');
        size = rest.size ? name->size - rest.size : size;
    }
    Slice module = slice_take(*name, size ? size - 1 : 0);
    *name = slice_drop(*name, size);
    return module;
}

/* Older compilers write "main:Main", and the program's entry is ":Main.main". */
static Slice without_package(Slice name) {
    size_t colon = slice_find(name, ":");
    bool has_package = colon + 1 < name.size && is_upper(name.data[colon + 1]) &&
                       (!colon || !is_upper(name.data[0]));
    return has_package ? slice_drop(name, colon + 1) : name;
}

static bool parse_name(Slice text, StgName *name) {
    if (!slice_contains(text, "{") || !slice_contains(text, "}"))
        return false;
    *name = (StgName){.label = slice_split(&text, '{')};
    Slice braced = slice_split(&text, '}');
    name->unique = slice_pop_word(&braced);
    size_t underscore = slice_find_last(name->label, '_');
    if (slice_is(name->unique, "v") && underscore < name->label.size) { /* sat_s8wR{v} */
        name->unique = slice_drop(name->label, underscore + 1);
        name->label.size = underscore;
    }
    text = slice_trim(text);
    Slice rest = text;
    Slice last = slice_pop_word(&rest);
    if (slice_is(slice_pop_word(&rest), "in"))
        name->enclosing = last;
    Slice first = slice_shift_word(&text);
    Slice module = without_package(slice_drop(slice_take(first, first.size - 1), 1));
    if (slice_starts_with(first, "(") && module.size && is_upper(module.data[0])) {
        name->module = module;
    } else {
        name->label = without_package(name->label);
        name->module = shift_module(&name->label);
    }
    return name->label.size;
}

static uint32_t unique_id(Counters *counters, Slice module, Slice unique) {
    uint32_t id = intern(&counters->uniques, module, unique);
    if (id == counters->bearers.count)
        ARRAY_PUSH(counters->bearers, INTERN_ABSENT);
    return id;
}

bool counters_add(Counters *counters, Slice name, TickyCost cost) {
    StgName parts;
    if (!parse_name(name, &parts))
        return false;
    Frame frame = {parts.label, parts.module,
                   .kind = parts.module.size ? FRAME_COST_CENTRE : FRAME_PLAIN};
    uint32_t id = unique_id(counters, parts.module, parts.unique);
    counters->bearers.items[id] = (uint32_t)counters->items.count;
    uint32_t enclosing =
        parts.enclosing.size ? unique_id(counters, parts.module, parts.enclosing) : INTERN_ABSENT;
    ARRAY_PUSH(counters->items, (Counter){frames_intern(&counters->reader->profile->frames, &frame),
                                          enclosing, cost});
    return true;
}

/* A binding that never ran has no counter. */
static Counter *enclosing_counter(const Counters *counters, const Counter *counter) {
    uint32_t bearer = counter->enclosing == INTERN_ABSENT
                          ? INTERN_ABSENT
                          : counters->bearers.items[counter->enclosing];
    return bearer == INTERN_ABSENT ? NULL : &counters->items.items[bearer];
}

static NodeId module_node(Profile *profile, FrameId frame) {
    Slice module = profile->frames.items[frame].module;
    if (!module.size)
        return NODE_ROOT;
    Frame whole = {module, module, .kind = FRAME_MODULE};
    return trie_child(&profile->trie, NODE_ROOT, frames_intern(&profile->frames, &whole));
}

/* Places the counter and those around it. NODE_NONE marks the ones on the way, so a loop ends. */
static void place(Counters *counters, Counter *counter) {
    Profile *profile = counters->reader->profile;
    Counter *all = counters->items.items;
    ARRAY(ptrdiff_t) path = {0};
    for (; counter && counter->node == NODE_ROOT; counter = enclosing_counter(counters, counter)) {
        counter->node = NODE_NONE;
        ARRAY_PUSH(path, counter - all);
    }
    if (!path.count)
        return;
    NodeId node = counter && counter->node != NODE_NONE
                      ? counter->node
                      : module_node(profile, all[ARRAY_LAST(path)].frame);
    while (path.count) {
        counter = &all[ARRAY_POP(path)];
        node = counter->node = trie_child(&profile->trie, node, counter->frame);
    }
    free(path.items);
}

static bool check_depth(Reader *reader) {
    const Trie *trie = &reader->profile->trie;
    uint32_t *depths = trie_depths(trie);
    bool fits = true;
    for (size_t node = 0; fits && node < trie->count; node++)
        fits = reader_check_depth(reader, depths[node]);
    free(depths);
    return fits;
}

bool counters_place(Counters *counters) {
    static const char caveat[] = "Ticky counters have no call stacks: each frame stands on the "
                                 "binding or module that defines it.";
    Reader *reader = counters->reader;
    Column *alloc = profile_add_column(reader->profile, &metric_alloc, 0);
    Column *entries = profile_add_column(reader->profile, &metric_entries, 0);
    profile_notice_about(reader->profile, alloc->metric, "%s", caveat);
    profile_notice_about(reader->profile, entries->metric, "%s", caveat);
    for (size_t i = 0; i < counters->items.count; i++) {
        Counter *counter = &counters->items.items[i];
        place(counters, counter);
        if (!reader_add(reader, alloc, counter->node, counter->cost.bytes) ||
            !reader_add(reader, entries, counter->node, counter->cost.entries))
            return false;
    }
    return check_depth(reader);
}

void counters_free(Counters *counters) {
    free(counters->items.items);
    free(counters->bearers.items);
    interner_free(&counters->uniques);
}
