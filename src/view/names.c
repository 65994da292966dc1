#include "view/names.h"

#include "base/sort.h"

static bool is_within_any(Slice module, const char *const *ancestors, size_t count) {
    for (size_t i = 0; module.size && i < count; i++)
        if (module.data[0] == ancestors[i][0] && module_is_within(module, slice_of(ancestors[i])))
            return true;
    return false;
}

static bool is_user_module(Slice module, const NameOptions *options) {
    return module_is_within(module, SLICE("Main")) ||
           is_within_any(module, options->user_modules.items, options->user_modules.count);
}

/* Text and Numeric are listed by their parts, since libraries such as pandoc live under them. */
static bool is_system_module(Slice module) {
    static const char *const roots[] = {"GHC",
                                        "System",
                                        "Foreign",
                                        "Unsafe",
                                        "Type",
                                        "Control.Monad",
                                        "Data.Bits",
                                        "Data.Tuple",
                                        "Data.Typeable",
                                        "Data.HashTable",
                                        "Text.Printf",
                                        "Text.Read",
                                        "Text.Show",
                                        "Text.ParserCombinators.ReadP",
                                        "Text.ParserCombinators.ReadPrec",
                                        "Numeric.Natural"};
    return slice_is(module, "Numeric") || is_within_any(module, roots, COUNT_OF(roots));
}

static Origin haskell_origin(const Frame *frame, bool is_users) {
    if (frame_is_built_in(frame))
        return ORIGIN_BUILT_IN;
    if (frame_is_caf(frame))
        return ORIGIN_CAF;
    if (is_users)
        return ORIGIN_USER;
    return is_system_module(frame->module) ? ORIGIN_SYSTEM : ORIGIN_OTHER;
}

static Slice label_of(const Frame *frame) {
    return frame->label.size ? frame->label : SLICE("(unnamed)");
}

static Name name_cost_centre(const Frame *frame, const NameOptions *options, Arena *storage) {
    bool is_users = is_user_module(frame->module, options);
    Name name = {label_of(frame), label_of(frame), haskell_origin(frame, is_users), is_users};
    if (!slice_is(frame->label, "MAIN"))
        name.qualified = arena_join(storage, (Slice[]){frame->module, SLICE("."), name.shown}, 3);

    bool is_library = !is_users && name.origin != ORIGIN_BUILT_IN;
    if (options->qualify == QUALIFY_ALWAYS || (options->qualify == QUALIFY_LIBRARIES && is_library))
        name.shown = name.qualified;

    bool wants_source =
        options->source == SOURCE_ALWAYS || (options->source == SOURCE_USER && is_users);
    if (wants_source && name.origin != ORIGIN_CAF && frame_file(frame).size)
        name.shown =
            arena_join(storage, (Slice[]){name.shown, SLICE(" ["), frame->source, SLICE("]")}, 4);
    return name;
}

Slice haskell_module(const Frame *frame) {
    switch (frame->kind) {
    case FRAME_COST_CENTRE:
        return frame_is_built_in(frame) ? SLICE("") : frame->module;
    case FRAME_HASKELL:
    case FRAME_MODULE:
        return frame->module;
    case FRAME_COLLECTOR:
    case FRAME_SPAN:
    case FRAME_SYNTHETIC:
        return SLICE("");
    default: /* a module is then a binary, and only a name in folded stacks tells its own */
        return frame->module.size ? SLICE("") : frame_module(frame);
    }
}

/* Folded stacks may be of any language, so even Main is the user's only once -u is given. */
static bool is_named_as_users(const Frame *frame, const NameOptions *options) {
    if (frame->kind == FRAME_SPAN)
        return true;
    bool is_haskell = frame->kind == FRAME_HASKELL || frame->kind == FRAME_MODULE;
    return (is_haskell || options->user_modules.count) &&
           is_user_module(haskell_module(frame), options);
}

/* Among native symbols, only the kernel's are the system's. */
static Origin origin_of_whole_name(const Frame *frame, bool is_users) {
    static const Origin origins[] = {
        [FRAME_PLAIN] = ORIGIN_OTHER,        [FRAME_KERNEL] = ORIGIN_SYSTEM,
        [FRAME_JIT] = ORIGIN_USER,           [FRAME_INLINED] = ORIGIN_CAF,
        [FRAME_WAKER] = ORIGIN_WAKER,        [FRAME_SYNTHETIC] = ORIGIN_BUILT_IN,
        [FRAME_COLLECTOR] = ORIGIN_BUILT_IN, [FRAME_SPAN] = ORIGIN_OTHER};
    if (frame->kind == FRAME_MODULE)
        return haskell_origin(frame, is_users);
    if (frame->kind == FRAME_HASKELL || frame->kind == FRAME_PLAIN)
        return is_users ? ORIGIN_USER : ORIGIN_OTHER;
    return origins[frame->kind];
}

static Name name_frame(const Frame *frame, const NameOptions *options, Arena *storage) {
    if (frame->kind == FRAME_COST_CENTRE)
        return name_cost_centre(frame, options, storage);
    bool is_users = is_named_as_users(frame, options);
    Origin origin = origin_of_whole_name(frame, is_users);
    return (Name){label_of(frame), label_of(frame), origin, is_users || origin == ORIGIN_USER};
}

Names names_new(const Frames *frames, const NameOptions *options) {
    Names names = {.items = NEW_ARRAY(Name, frames->count), .count = frames->count};
    for (size_t frame = 0; frame < frames->count; frame++)
        names.items[frame] = name_frame(&frames->items[frame], options, &names.storage);
    return names;
}

static bool has_module_within(const Frames *frames, Slice ancestor) {
    for (size_t frame = 0; frame < frames->count; frame++)
        if (module_is_within(frame_module(&frames->items[frame]), ancestor))
            return true;
    return false;
}

void names_warn_of_absent_modules(const Frames *frames, const NameOptions *options, Place place,
                                  Log *log) {
    for (size_t i = 0; i < options->user_modules.count; i++) {
        const char *module = options->user_modules.items[i];
        if (!has_module_within(frames, slice_of(module)))
            log_warning(log, place, "-u %s matches no module; --group-by module shows them all",
                        module);
    }
}

void names_free(Names *names) {
    free(names->items);
    arena_free(&names->storage);
    *names = (Names){0};
}

const char *origin_annotation(Origin origin) {
    static const char *const annotations[ORIGIN_COUNT] = {
        [ORIGIN_OTHER] = "",   [ORIGIN_USER] = "_[j]",  [ORIGIN_SYSTEM] = "_[k]",
        [ORIGIN_CAF] = "_[i]", [ORIGIN_WAKER] = "_[w]", [ORIGIN_BUILT_IN] = ""};
    return annotations[origin];
}

/* Names that agree in their first `offset` bytes. */
typedef struct {
    size_t start, count, offset;
} Tie;

enum { KEY_BYTES = 7 };

/* Seven bytes of the text and then how many it really has, so that keys order as texts do. */
static inline uint64_t sort_key(Slice text) {
    if (text.size > KEY_BYTES) {
        uint64_t bytes = 0;
#pragma GCC unroll 8 /* into one load and a swap */
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes = bytes << 8 | (unsigned char)text.data[i];
        return (bytes & ~(uint64_t)0xFF) | KEY_BYTES;
    }
    uint64_t key = text.size;
    for (size_t i = 0; i < text.size; i++)
        key |= (uint64_t)(unsigned char)text.data[i] << (8 * (KEY_BYTES - i));
    return key;
}

static void sort_by_shown_name(const Names *names, Keyed *order) {
    ARRAY(Tie) ties = {0};
    ARRAY_PUSH(ties, (Tie){0, names->count, 0});
    while (ties.count) {
        Tie tie = ARRAY_POP(ties);
        Keyed *items = order + tie.start;
        for (size_t i = 0; i < tie.count; i++)
            items[i].key = sort_key(slice_drop(names->items[items[i].id].shown, tie.offset));
        sort_keyed(items, tie.count);
        for (size_t first = 0, end = 0; first < tie.count; first = end) {
            while (end < tie.count && items[end].key == items[first].key)
                end++;
            if (end - first > 1 && (items[first].key & 0xFF) == KEY_BYTES)
                ARRAY_PUSH(ties, (Tie){tie.start + first, end - first, tie.offset + KEY_BYTES});
        }
    }
    free(ties.items);
}

uint32_t *names_ranks(const Names *names) {
    Keyed *order = NEW_ZEROED(Keyed, names->count);
    for (FrameId frame = 0; frame < names->count; frame++)
        order[frame].id = frame;
    sort_by_shown_name(names, order);
    uint32_t *ranks = NEW_ARRAY(uint32_t, names->count);
    for (uint32_t rank = 0; rank < names->count; rank++)
        ranks[order[rank].id] = rank;
    free(order);
    return ranks;
}
