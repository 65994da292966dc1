#include "report/captions.h"

#include "base/intern.h"
#include "base/number.h"

size_t caption_module_size(Slice caption, const Frame *frame) {
    size_t size = frame->module.size;
    bool is_qualified = size && size < caption.size && module_is_within(caption, frame->module);
    return is_qualified ? size + 1 : 0;
}

typedef Slice Placer(const Frame *frame, Arena *storage);

static Slice short_place(const Frame *frame, Arena *storage) {
    static const char *const kinds[FRAME_SYNTHETIC + 1] = {[FRAME_KERNEL] = "kernel",
                                                           [FRAME_JIT] = "JIT",
                                                           [FRAME_INLINED] = "inlined",
                                                           [FRAME_WAKER] = "waker"};
    if (!frame->first_line && frame->module.size && slice_equals(frame->module, frame->label))
        return haskell_module(frame).size ? SLICE("module") : SLICE("binary");
    if (!frame->first_line)
        return kinds[frame->kind] ? slice_of(kinds[frame->kind]) : frame->module;
    Numeral number = number_plain(frame->first_line, 0);
    Slice file = slice_basename(frame_file(frame));
    return arena_join(storage, (Slice[]){file, SLICE(":"), numeral_slice(&number)}, 3);
}

static Slice full_place(const Frame *frame, Arena *storage) {
    (void)storage;
    return frame_file(frame).size ? frame->source : frame->module;
}

/* Adds a place to the captions that several of the `doubtful` frames share, and leaves only those
 * frames doubtful. */
static void tell_apart(Captions *captions, const Subject *subject, bool *doubtful, Placer *placer) {
    size_t count = subject->names->count;
    Interner spellings = {0};
    uint32_t *spelling_of = NEW_ZEROED(uint32_t, count);
    uint32_t *uses = NEW_ZEROED(uint32_t, count);
    for (size_t frame = 0; frame < count; frame++)
        if (doubtful[frame])
            uses[spelling_of[frame] = intern(&spellings, captions->items[frame], SLICE(""))]++;
    for (size_t frame = 0; frame < count; frame++) {
        doubtful[frame] &= uses[spelling_of[frame]] > 1;
        if (!doubtful[frame])
            continue;
        Slice place = placer(&subject->profile->frames.items[frame], &captions->storage);
        Slice parts[] = {subject->names->items[frame].shown, SLICE(" ["), place, SLICE("]")};
        if (place.size)
            captions->items[frame] = arena_join(&captions->storage, parts, COUNT_OF(parts));
    }
    free(uses);
    free(spelling_of);
    interner_free(&spellings);
}

Captions captions_new(const Subject *subject) {
    const Names *names = subject->names;
    const Trie *trie = &subject->profile->trie;
    Captions captions = {.items = NEW_ZEROED(Slice, names->count)};
    for (size_t frame = 0; frame < names->count; frame++)
        captions.items[frame] = names->items[frame].shown;
    bool *doubtful = NEW_ZEROED(bool, names->count);
    for (size_t node = 1; node < trie->count; node++)
        doubtful[trie->nodes[node].frame] = true;
    tell_apart(&captions, subject, doubtful, short_place);
    tell_apart(&captions, subject, doubtful, full_place);
    free(doubtful);
    return captions;
}

void captions_free(Captions *captions) {
    free(captions->items);
    arena_free(&captions->storage);
    *captions = (Captions){0};
}
