#include "transform/thread_roots.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/sort.h"

static bool read_id(const Frame *frame, uint64_t *id) {
    return frame->kind == FRAME_SYNTHETIC && slice_starts_with(frame->label, "thread ") &&
           number_parse(slice_drop(frame->label, strlen("thread ")), id);
}

static Slice name_of(const Profile *profile, const Node *root) {
    const Frame *child = &profile->frames.items[profile->trie.nodes[root->newest_child].frame];
    return root->newest_child && child->kind == FRAME_SYNTHETIC ? child->label : SLICE("");
}

static void give_ranks(ThreadRoots *roots) {
    SORT_BY_MEMBER(*roots, ThreadRoot, id);
    Interner names = {0};
    uint32_t *counts = NEW_ZEROED(uint32_t, roots->count);
    for (size_t i = 0; i < roots->count; i++)
        roots->items[i].rank = counts[intern(&names, roots->items[i].name, SLICE(""))]++;
    free(counts);
    interner_free(&names);
}

ThreadRoots thread_roots_find(const Profile *profile) {
    const Node *nodes = profile->trie.nodes;
    ThreadRoots roots = {0};
    for (NodeId node = nodes[NODE_ROOT].newest_child; node; node = nodes[node].older_sibling) {
        uint64_t id = 0;
        if (read_id(&profile->frames.items[nodes[node].frame], &id))
            ARRAY_PUSH(roots, (ThreadRoot){nodes[node].frame, id, name_of(profile, &nodes[node])});
    }
    if (roots.count)
        give_ranks(&roots);
    return roots;
}
