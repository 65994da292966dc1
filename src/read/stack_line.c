#include "read/stack_line.h"

#include "base/scan.h"
#include "base/system.h"

/* Finer fractions are rounded, which leaves room for totals of up to nine thousand million. */
enum { MOST_DECIMALS = 9, LARGEST_EXPONENT = 400 };

/* Rounding a count of fewer units than this can change it by more than 0.5%. */
enum { FEWEST_ROUNDED_UNITS = 100 };

static bool parse_exponent(Slice text, int *exponent) {
    bool is_negative = slice_starts_with(text, "-");
    uint64_t size = 0;
    if (!number_parse(slice_drop(text, is_negative || slice_starts_with(text, "+")), &size) ||
        size > LARGEST_EXPONENT)
        return false;
    *exponent += is_negative ? -(int)size : (int)size;
    return true;
}

static bool parse_scientific(Slice word, Decimal *decimal) {
    if (!number_shift_decimal(&word, decimal))
        return false;
    bool has_exponent = slice_starts_with(word, "e") || slice_starts_with(word, "E");
    return has_exponent ? parse_exponent(slice_drop(word, 1), &decimal->exponent) : !word.size;
}

static CountStatus parse_unusual_count(Slice word, Count *count) {
    Decimal decimal;
    if (!parse_scientific(word, &decimal))
        return COUNT_ABSENT;
    for (; decimal.exponent < 0 && decimal.digits % 10 == 0; decimal.exponent++)
        decimal.digits /= 10;
    bool is_rounded = decimal.exponent < -MOST_DECIMALS;
    int decimals = decimal.exponent < 0 ? -decimal.exponent : 0;
    count->decimals = is_rounded ? MOST_DECIMALS : (unsigned)decimals;
    if (!number_scale(decimal, (int)count->decimals, &count->digits))
        return COUNT_TOO_LARGE;
    count->is_distorted = is_rounded && count->digits < FEWEST_ROUNDED_UNITS;
    for (; count->decimals && count->digits % 10 == 0; count->decimals--)
        count->digits /= 10;
    return count->digits > MAX_COST ? COUNT_TOO_LARGE : COUNT_READ;
}

CountStatus stack_line_pop_count(Slice *line, Count *count) {
    Slice rest = *line;
    Slice word = slice_pop_word(&rest);
    *count = (Count){0};
    CountStatus status =
        number_parse(word, &count->digits) ? COUNT_READ : parse_unusual_count(word, count);
    if (status == COUNT_READ)
        *line = rest;
    return status;
}

/* How far a stack has been followed. */
typedef struct StackStep {
    uint32_t end; /* the offset of the `;` that comes next, or the stack's size */
    uint32_t depth;
    NodeId node;
} StackStep;

enum { ANNOTATION_SIZE = sizeof "_[k]" - 1 };

static inline FrameKind annotated_kind(Slice name) {
    static const FrameKind kinds[256] = {
        ['k'] = FRAME_KERNEL, ['j'] = FRAME_JIT, ['i'] = FRAME_INLINED, ['w'] = FRAME_WAKER};
    if (name.size < ANNOTATION_SIZE || !slice_ends_with(name, "]"))
        return FRAME_PLAIN;
    Slice suffix = slice_drop(name, name.size - ANNOTATION_SIZE);
    return slice_starts_with(suffix, "_[") ? kinds[(uint8_t)suffix.data[2]] : FRAME_PLAIN;
}

static inline Frame frame_of_name(Slice name) {
    FrameKind kind = annotated_kind(name);
    name.size -= kind == FRAME_PLAIN ? 0 : ANNOTATION_SIZE;
    return (Frame){.label = name, .kind = kind};
}

static size_t shared_prefix(Slice a, Slice b) {
    size_t limit = a.size < b.size ? a.size : b.size;
    size_t size = 0;
    while (size + 32 <= limit && memcmp(a.data + size, b.data + size, 32) == 0)
        size += 32;
    while (size < limit && a.data[size] == b.data[size])
        size++;
    return size;
}

/* Keeps the steps that this stack shares with the previous one, and remembers it in turn. */
static void keep_shared_steps(StackWalker *walker, Slice stack) {
    size_t shared = shared_prefix(writer_contents(&walker->previous), stack);
    size_t reach = shared + (shared < stack.size && stack.data[shared] == ';');
    while (walker->steps.count && ARRAY_LAST(walker->steps).end >= reach)
        walker->steps.count--;
    walker->previous.size = shared;
    write_slice(&walker->previous, slice_drop(stack, shared));
}

static inline size_t name_end(Slice stack, size_t start) {
    for (size_t at = start; at < stack.size; at += SCAN_WIDTH) {
        uint64_t separators = scan_matches(stack.data + at, ';');
        if (separators)
            return slice_take(stack, at + (size_t)__builtin_ctzll(separators)).size;
    }
    return stack.size;
}

static inline StackStep last_step(const StackWalker *walker) {
    /* The end before the first frame is -1, so that one more is where that frame starts. */
    return walker->steps.count ? ARRAY_LAST(walker->steps) : (StackStep){UINT32_MAX, 0, NODE_ROOT};
}

/* Follows the frames that start before `limit`. */
static bool walk_frames(StackWalker *walker, Reader *reader, Slice stack, size_t limit) {
    Profile *profile = reader->profile;
    StackStep step = last_step(walker);
    for (uint32_t start; (start = step.end + 1) < limit;) {
        if (!reader_check_depth(reader, ++step.depth))
            return false;
        step.end = (uint32_t)name_end(stack, start);
        Frame frame = frame_of_name((Slice){stack.data + start, step.end - start});
        step.node = trie_child(&profile->trie, step.node, frames_intern(&profile->frames, &frame));
        ARRAY_PUSH(walker->steps, step);
    }
    return true;
}

/* Following unsorted stacks frame by frame takes twice as long as jumping to the end of a prefix
 * that was seen before. A prefix is known by its 128-bit hash alone: keeping the text would make
 * memory follow the size of the input. */
typedef struct KnownPrefix {
    XXH128_hash_t hash;
    uint32_t depth;
    NodeId node;
} KnownPrefix;

/* Besides the leaf's parent, a few prefixes are tried that end at the first `;` after a multiple
 * of PREFIX_SPACING bytes, since many stacks share those. */
enum { FEWEST_PREFIXES = 1 << 10, PREFIX_SPACING = 128, MOST_TRIES = 4 };

typedef struct {
    size_t end;
    XXH128_hash_t hash;
} Prefix;

static KnownPrefix *slot_of(const StackWalker *walker, XXH128_hash_t hash) {
    return &walker->known[hash.low64 & (walker->known_count - 1)];
}

/* The table keeps pace with the trie. A prefix that is overwritten only costs a longer walk. */
static void grow_known(StackWalker *walker) {
    KnownPrefix *old = walker->known;
    size_t old_count = walker->known_count;
    walker->known_count = old_count ? 2 * old_count : FEWEST_PREFIXES;
    walker->known = NEW_ZEROED(KnownPrefix, walker->known_count);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].depth)
            *slot_of(walker, old[i].hash) = old[i];
    free(old);
}

/* The next shorter prefix to try ends at the first `;` after a multiple of the spacing. `*mark` is
 * the largest multiple not yet used. 0 if there is none. */
static size_t shorter_prefix_end(Slice prefix, size_t *mark) {
    while (*mark) {
        size_t end = name_end(prefix, *mark);
        *mark -= PREFIX_SPACING;
        if (end < prefix.size)
            return end;
    }
    return 0;
}

/* Jumps to the longest known prefix, and lists the longer ones that were tried, longest first. */
static size_t jump_ahead(StackWalker *walker, Slice stack, Prefix unknown[MOST_TRIES]) {
    size_t worthwhile = (uint32_t)(last_step(walker).end + 1) + (size_t)PREFIX_SPACING;
    const char *leaf =
        stack.size > worthwhile ? system_find_last(stack.data, stack.size, ';') : NULL;
    size_t end = leaf ? (size_t)(leaf - stack.data) : 0;
    size_t mark = end - end % PREFIX_SPACING;
    size_t count = 0;
    while (count < MOST_TRIES && end > worthwhile) {
        Prefix prefix = {end, XXH3_128bits(stack.data, end)};
        const KnownPrefix *known = slot_of(walker, prefix.hash);
        if (known->depth && XXH128_isEqual(known->hash, prefix.hash)) {
            ARRAY_PUSH(walker->steps, (StackStep){(uint32_t)end, known->depth, known->node});
            break;
        }
        unknown[count++] = prefix;
        end = shorter_prefix_end(slice_take(stack, end), &mark);
    }
    return count;
}

/* With very many names, waiting for each leaf's place in their index is half of the time. */
static void prefetch_next_leaf(const Reader *reader) {
    enum { FRAMES_THAT_FIT_THE_CACHE = 1 << 15 };
    if (reader->profile->frames.count <= FRAMES_THAT_FIT_THE_CACHE)
        return;
    Slice ahead = input_peek(reader->input, 0);
    Slice line = slice_split(&ahead, '\n');
    slice_pop_word(&line);
    const char *separator = system_find_last(line.data, line.size, ';');
    Frame leaf = frame_of_name(separator ? slice_between(separator + 1, slice_end(line)) : line);
    frames_prefetch(&reader->profile->frames, &leaf);
}

NodeId stack_walk(StackWalker *walker, Reader *reader, Slice stack) {
    prefetch_next_leaf(reader);
    keep_shared_steps(walker, stack);
    if (walker->known_count <= walker->learned && walker->known_count < reader->profile->trie.count)
        grow_known(walker);
    Prefix unknown[MOST_TRIES];
    for (size_t count = jump_ahead(walker, stack, unknown); count--;) {
        if (!walk_frames(walker, reader, stack, unknown[count].end + 1))
            return NODE_NONE;
        StackStep step = last_step(walker);
        walker->learned++;
        *slot_of(walker, unknown[count].hash) =
            (KnownPrefix){unknown[count].hash, step.depth, step.node};
    }
    return walk_frames(walker, reader, stack, stack.size) ? last_step(walker).node : NODE_NONE;
}

void stack_walker_free(StackWalker *walker) {
    writer_free(&walker->previous);
    free(walker->steps.items);
    free(walker->known);
    *walker = (StackWalker){0};
}
