#include "transform/match.h"

#include "base/sort.h"
#include "transform/stem.h"
#include "transform/thread_roots.h"

/* The paired frames that have one key. Nearly always there is one, which needs no array. */
typedef struct MatchGroup {
    FrameId merged;   /* stands for all of its made-up names; 0 if there have been none */
    Namesake first;   /* its `pair` is 0 if there has been no written one */
    Namesakes all;    /* empty until there is a second */
    uint32_t waiting; /* how many frames of the current run are still to be paired */
} MatchGroup;

/* A frame that a person wrote. */
typedef struct {
    Namesake namesake;
    uint32_t group;
    bool knows_move; /* it has no namesakes, so `moves` are its own */
    bool has_neighbour;
} Written;

typedef struct {
    Matcher *matcher;
    const Frames *frames;
    FrameId *map;
    ARRAY(Written) written;
    Arena storage;
} Run;

static uint32_t find_group(Matcher *matcher, Slice stem, Slice module) {
    uint32_t group = intern(&matcher->keys, stem, module);
    if (group == matcher->groups.count)
        ARRAY_PUSH(matcher->groups, (MatchGroup){0});
    return group;
}

/* Once lines have moved, two functions can have had the same name and span. They stay two. */
static FrameId add_frame(Run *run, Frame frame) {
    Frames *paired = run->matcher->paired;
    Slice label = frame.label;
    for (size_t count = paired->count, copy = 2;; copy++) {
        FrameId id = frames_intern(paired, &frame);
        if (id == count || id <= FRAME_TOO_SMALL)
            return id;
        frame.label = arena_format(&run->storage, "%.*s (%zu)", SLICE_ARGS(label), copy);
    }
}

/* `cut` is the number of bytes that the key's name has lost from its end. */
static void merge(Run *run, FrameId id, InternKey key, size_t cut) {
    uint32_t index = find_group(run->matcher, key.first, key.second);
    MatchGroup *group = &run->matcher->groups.items[index];
    if (!group->merged) {
        Frame frame = run->frames->items[id];
        if (cut && cut < frame.label.size) {
            Slice parts[] = {slice_take(frame.label, frame.label.size - cut), SLICE("*")};
            frame.label = arena_join(&run->storage, parts, COUNT_OF(parts));
        }
        group->merged = add_frame(run, frame);
    }
    run->map[id] = group->merged;
}

static void merge_by_name(Run *run, FrameId id, Slice name, Slice module) {
    Slice stem = stem_of_name(name);
    merge(run, id, (InternKey){stem, module}, name.size - stem.size);
}

/* The number goes, but not that of a written name: sha11 comes from sha1, and sha2561 from sha256.
 */
static void merge_made_up(Run *run, FrameId id) {
    enum { MOST_DIGITS = 12 };
    const Frame *frame = &run->frames->items[id];
    Slice stem = stem_without_unique(frame->label);
    size_t shortest = stem_without_number(stem).size;
    stem = slice_take(stem, shortest + MOST_DIGITS);
    while (stem.size > shortest &&
           intern_find(&run->matcher->numbered, stem_origin(stem), frame->module) == INTERN_ABSENT)
        stem.size--;
    merge(run, id, (InternKey){stem, frame->module}, frame->label.size - stem.size);
}

static void add_written(Run *run, FrameId id) {
    const Frame *frame = &run->frames->items[id];
    Position at = position_of(frame);
    size_t columns = at.line && !at.more_lines ? at.last_column - at.column + 1 : 0;
    Slice stem = stem_of_written(frame->label, columns);
    if (at.line && stem_without_number(stem).size < stem.size)
        intern(&run->matcher->numbered, stem_origin(stem), frame->module);
    uint32_t group = find_group(run->matcher, stem, frame->module);
    run->matcher->groups.items[group].waiting++;
    ARRAY_PUSH(run->written,
               (Written){{id, FRAME_NONE, frame->kind, at, {0}}, group, false, false});
}

/* Pairs those that have no namesakes, and returns whether that was all of them. */
static bool pair_plain(Run *run) {
    bool is_done = true;
    for (size_t i = 0; i < run->written.count; i++) {
        Namesake *one = &run->written.items[i].namesake;
        MatchGroup *group = &run->matcher->groups.items[run->written.items[i].group];
        if (group->waiting > 1 || group->all.count) {
            is_done = false;
            continue;
        }
        one->pair = group->first.pair;
        if (!one->pair) {
            one->pair = add_frame(run, run->frames->items[one->frame]);
        } else if (one->position.line) {
            run->written.items[i].knows_move = true;
            one->moves[0] = (int64_t)one->position.line - group->first.position.line;
        }
        run->map[one->frame] = one->pair;
        group->first = *one;
        group->waiting = 0;
    }
    return is_done;
}

/* With a neighbour on one side only, that one speaks for both. */
static void follow(Written *one, const Written *neighbour) {
    one->namesake.moves[1] = neighbour->namesake.moves[0];
    if (!one->has_neighbour)
        one->namesake.moves[0] = neighbour->namesake.moves[0];
    one->has_neighbour = true;
}

/* Tells each namesake how far its nearest neighbours in the module have moved. */
static void note_moves(Run *run) {
    size_t count = run->written.count;
    Interner modules = {0};
    Keyed *order = NEW_ARRAY(Keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        const Namesake *one = &run->written.items[i].namesake;
        uint64_t module = intern(&modules, run->frames->items[one->frame].module, SLICE(""));
        order[i] = (Keyed){module << 32 | one->position.line, i};
    }
    sort_keyed(order, count);
    for (size_t side = 0; side < 2; side++) {
        const Keyed *neighbour = NULL;
        for (size_t i = 0; i < count; i++) {
            const Keyed *item = &order[side ? count - 1 - i : i];
            Written *one = &run->written.items[item->id];
            if (one->knows_move)
                neighbour = item;
            else if (neighbour && neighbour->key >> 32 == item->key >> 32)
                follow(one, &run->written.items[neighbour->id]);
        }
    }
    free(order);
    interner_free(&modules);
}

static void pair_group(Run *run, MatchGroup *group, Namesakes *fresh) {
    if (!group->all.count && group->first.pair)
        ARRAY_PUSH(group->all, group->first);
    namesakes_pair(&group->all, fresh);
    for (size_t i = 0; i < fresh->count; i++) {
        Namesake *one = &fresh->items[i];
        if (one->pair == FRAME_NONE) {
            one->pair = add_frame(run, run->frames->items[one->frame]);
            ARRAY_PUSH(group->all, *one);
        }
        run->map[one->frame] = one->pair;
    }
    group->waiting = 0;
}

static void pair_namesakes(Run *run) {
    note_moves(run);
    ARRAY(Keyed) order = {0};
    for (uint32_t i = 0; i < run->written.count; i++)
        if (run->written.items[i].namesake.pair == FRAME_NONE)
            ARRAY_PUSH(order, (Keyed){run->written.items[i].group, i});
    sort_keyed(order.items, order.count);
    Namesakes fresh = {0};
    for (size_t i = 0; i < order.count; i++) {
        MatchGroup *group = &run->matcher->groups.items[order.items[i].key];
        ARRAY_PUSH(fresh, run->written.items[order.items[i].id].namesake);
        if (fresh.count == group->waiting) {
            pair_group(run, group, &fresh);
            fresh.count = 0;
        }
    }
    free(fresh.items);
    free(order.items);
}

/* Ids hold in two recordings of one process, though a thread may have been idle in one of them. */
static bool is_same_process(const Run *run, const ThreadRoots *roots) {
    const Interner *known = &run->matcher->threads;
    size_t shared = 0;
    for (size_t i = 0; i < roots->count; i++)
        shared += intern_find(known, run->frames->items[roots->items[i].frame].label, SLICE("")) !=
                  INTERN_ABSENT;
    return shared && (shared == roots->count || shared == known->keys.count);
}

static void pair_threads(Run *run, const Profile *profile) {
    ThreadRoots roots = thread_roots_find(profile);
    bool is_first = !run->matcher->threads.keys.count;
    bool keeps_ids = is_same_process(run, &roots);
    for (size_t i = 0; i < roots.count; i++) {
        ThreadRoot root = roots.items[i];
        const Frame *frame = &run->frames->items[root.frame];
        if (is_first)
            intern(&run->matcher->threads, frame->label, SLICE(""));
        if (keeps_ids)
            run->map[root.frame] = frames_intern(run->matcher->paired, frame);
        else
            merge(run, root.frame,
                  (InternKey){arena_format(&run->storage, "thread #%u", root.rank), root.name}, 0);
    }
    free(roots.items);
}

FrameId *match_frames(Matcher *matcher, const Profile *profile, const Names *names) {
    const Frames *frames = &profile->frames;
    Run run = {.matcher = matcher, .frames = frames, .map = NEW_ZEROED(FrameId, frames->count)};
    if (!names)
        pair_threads(&run, profile);
    for (FrameId id = FRAME_ALL + 1; id < frames->count; id++) {
        const Frame *frame = &frames->items[id];
        if (run.map[id])
            continue;
        if (names)
            merge_by_name(&run, id, names->items[id].shown, SLICE(""));
        else if (!frame->source.size && stem_of_name(frame->label).size < frame->label.size)
            merge_by_name(&run, id, frame->label, frame->module);
        else if (!stem_is_made_up(frame))
            add_written(&run, id);
    }
    if (!pair_plain(&run))
        pair_namesakes(&run);
    for (FrameId id = FRAME_ALL + 1; !names && id < frames->count; id++)
        if (stem_is_made_up(&frames->items[id]))
            merge_made_up(&run, id);
    free(run.written.items);
    arena_free(&run.storage);
    return run.map;
}

void matcher_free(Matcher *matcher) {
    for (size_t i = 0; i < matcher->groups.count; i++)
        free(matcher->groups.items[i].all.items);
    free(matcher->groups.items);
    interner_free(&matcher->keys);
    interner_free(&matcher->numbered);
    interner_free(&matcher->threads);
}
