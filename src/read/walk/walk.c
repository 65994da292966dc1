#include "read/walk/walk.h"

/* Both have a word's room after them. */
static size_t shared_prefix(Slice a, Slice b) {
    size_t limit = a.size < b.size ? a.size : b.size;
    size_t size = 0;
    while (size + 32 <= limit && memcmp(a.data + size, b.data + size, 32) == 0)
        size += 32;
    for (; size < limit; size += sizeof(uint64_t)) {
        uint64_t difference = little_64(a.data + size) ^ little_64(b.data + size);
        if (difference) {
            size += (size_t)__builtin_ctzll(difference) / 8;
            break;
        }
    }
    return size < limit ? size : limit;
}

/* Keeps the steps that this stack shares with the previous one, and remembers it in turn. */
static void keep_shared_steps(StackWalker *walker, Slice stack) {
    size_t shared = shared_prefix(writer_contents(&walker->previous), stack);
    size_t reach = shared + (shared < stack.size && stack.data[shared] == ';');
    while (walker->steps.count && ARRAY_LAST(walker->steps).end >= reach)
        walker->steps.count--;
    walker->previous.size = shared;
    write_slice(&walker->previous, slice_drop(stack, shared));
    put_little_64(writer_reserve(&walker->previous, sizeof(uint64_t)), 0);
}

static inline StackStep last_step(const StackWalker *walker) {
    return walker->steps.count ? ARRAY_LAST(walker->steps) : STACK_START;
}

/* Follows the frames that start before `limit`. */
static bool walk_frames(StackWalker *walker, Reader *reader, Slice stack, size_t limit) {
    Profile *profile = reader->profile;
    Leaf leaf =
        walker->walked < walker->leaf_count ? walker->leaves[walker->walked] : (Leaf){SIZE_MAX};
    StackStep step = last_step(walker);
    for (uint32_t start; (start = step.end + 1) < limit;) {
        if (!reader_check_depth(reader, ++step.depth))
            return false;
        bool is_scouted = start == leaf.start;
        step.end = (uint32_t)(is_scouted ? stack.size : name_end(stack, start));
        Frame frame = frame_of_name((Slice){stack.data + start, step.end - start});
        FrameId id = frames_intern_hashed(&profile->frames, &frame,
                                          is_scouted ? leaf.hash : frame_hash(&frame));
        step.node = trie_child(&profile->trie, step.node, id);
        ARRAY_PUSH(walker->steps, step);
    }
    return true;
}

static void find_leads(StackWalker *walker, const Trie *trie, const Slice *stacks, size_t count) {
    for (size_t i = 0; i < count; i++)
        walker->leads[i].stack = stacks[i];
    walker->lead_count = count;
    prefixes_find(&walker->prefixes, walker->leads, count, PREFIX_SPACING);
    for (size_t i = 0; i < count; i++)
        trie_prefetch_child(trie, walker->leads[i].known.node);
}

void stack_walker_foresee(StackWalker *walker, const Profile *profile, const Slice *stacks,
                          size_t count) {
    /* Below these, the scouts cost more than they save. */
    enum { FRAMES_THAT_FIT_THE_CACHE = 1 << 15, NODES_THAT_FIT_THE_CACHE = 1 << 17 };
    bool is_unsorted = 2 * walker->jumps > walker->foreseen;
    walker->foreseen = count;
    walker->jumps = walker->walked = walker->lead_count = walker->leaf_count = 0;
    if (is_unsorted)
        find_leads(walker, &profile->trie, stacks, count);
    if (is_unsorted && profile->trie.count > NODES_THAT_FIT_THE_CACHE) {
        scout_paths(walker->leads, count, profile);
    } else if (profile->frames.count > FRAMES_THAT_FIT_THE_CACHE) {
        scout_leaves(stacks, count, &profile->frames, walker->leaves);
        walker->leaf_count = count;
    }
}

/* Jumps to the known prefix, and walks on to learn the longer ones. */
static bool follow_lead(StackWalker *walker, Reader *reader, const Lead *lead) {
    if (lead->known.depth > last_step(walker).depth) {
        ARRAY_PUSH(walker->steps, lead->known);
        walker->jumps++;
    }
    for (size_t i = lead->unknown_count; i--;) {
        const Prefix *prefix = &lead->unknown[i];
        if (!walk_frames(walker, reader, lead->stack, prefix->end + 1))
            return false;
        if (last_step(walker).end == prefix->end) /* the previous stack may have shared more */
            prefixes_learn(&walker->prefixes, prefix, last_step(walker));
    }
    return true;
}

static bool take_short_cut(StackWalker *walker, Reader *reader, Slice stack) {
    size_t worthwhile = (uint32_t)(last_step(walker).end + 1) + (size_t)PREFIX_SPACING;
    if (stack.size <= worthwhile)
        return true;
    prefixes_make_room(&walker->prefixes, reader->profile->trie.count);
    if (walker->walked < walker->lead_count)
        return follow_lead(walker, reader, &walker->leads[walker->walked]);
    Lead lead = {stack};
    prefixes_find(&walker->prefixes, &lead, 1, worthwhile);
    return follow_lead(walker, reader, &lead);
}

/* On some processors, what the scouts fetched is gone again by the time that it is needed. */
enum { LEAVES_AHEAD = 3 };

NodeId stack_walk(StackWalker *walker, Reader *reader, Slice stack) {
    if (walker->walked + LEAVES_AHEAD < walker->leaf_count)
        hash_prefetch(&reader->profile->frames.index,
                      walker->leaves[walker->walked + LEAVES_AHEAD].hash);
    keep_shared_steps(walker, stack);
    bool going =
        take_short_cut(walker, reader, stack) && walk_frames(walker, reader, stack, stack.size);
    walker->walked++;
    return going ? last_step(walker).node : NODE_NONE;
}

void stack_walker_free(StackWalker *walker) {
    writer_free(&walker->previous);
    free(walker->steps.items);
    free(walker->prefixes.slots);
    *walker = (StackWalker){0};
}
