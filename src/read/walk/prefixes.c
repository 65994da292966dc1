#include "read/walk/prefixes.h"

enum { FEWEST_SLOTS = 1 << 10 };

typedef struct KnownPrefix {
    XXH128_hash_t hash;
    uint32_t depth; /* 0 marks a free slot */
    NodeId node;
} KnownPrefix;

static KnownPrefix *slot_of(const Prefixes *prefixes, XXH128_hash_t hash) {
    return &prefixes->slots[hash.low64 & (prefixes->slot_count - 1)];
}

void prefixes_make_room(Prefixes *prefixes, size_t node_count) {
    Prefixes old = *prefixes;
    if (old.slot_count / 2 > old.learned || old.slot_count >= node_count)
        return;
    prefixes->slot_count = old.slot_count ? 2 * old.slot_count : FEWEST_SLOTS;
    prefixes->slots = NEW_ZEROED(KnownPrefix, prefixes->slot_count);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].depth)
            *slot_of(prefixes, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

/* 0 if there is none. */
static size_t next_prefix_end(const Lead *lead) {
    if (!lead->unknown_count)
        return parent_end(lead->stack);
    Slice longer = slice_take(lead->stack, lead->unknown[lead->unknown_count - 1].end);
    for (size_t mark = longer.size - longer.size % PREFIX_SPACING; mark; mark -= PREFIX_SPACING) {
        size_t end = name_end(longer, mark);
        if (end < longer.size)
            return end;
    }
    return 0;
}

static bool start_try(const Prefixes *prefixes, Lead *lead, size_t shortest) {
    size_t end = lead->unknown_count < MOST_PREFIX_TRIES ? next_prefix_end(lead) : 0;
    if (end <= shortest)
        return false;
    Prefix prefix = {end, XXH3_128bits(lead->stack.data, end)};
    const KnownPrefix *slot = slot_of(prefixes, prefix.hash);
    __builtin_prefetch(&slot->hash);
    __builtin_prefetch(&slot->node); /* which may lie in the next line of the cache */
    lead->unknown[lead->unknown_count++] = prefix;
    return true;
}

static bool finish_try(const Prefixes *prefixes, Lead *lead) {
    const Prefix *prefix = &lead->unknown[lead->unknown_count - 1];
    const KnownPrefix *slot = slot_of(prefixes, prefix->hash);
    if (!slot->depth || !XXH128_isEqual(slot->hash, prefix->hash))
        return false;
    lead->known = (StackStep){(uint32_t)prefix->end, slot->depth, slot->node};
    lead->unknown_count--;
    return true;
}

void prefixes_find(const Prefixes *prefixes, Lead *leads, size_t count, size_t shortest) {
    Lead *open[TRIE_BATCH];
    for (size_t i = 0; i < count; i++) {
        open[i] = &leads[i];
        leads[i].known = STACK_START;
        leads[i].unknown_count = 0;
    }
    while (count) {
        size_t started = 0;
        for (size_t i = 0; i < count; i++)
            if (start_try(prefixes, open[i], shortest))
                open[started++] = open[i];
        count = 0;
        for (size_t i = 0; i < started; i++)
            if (!finish_try(prefixes, open[i]))
                open[count++] = open[i];
    }
}

void prefixes_learn(Prefixes *prefixes, const Prefix *prefix, StackStep end) {
    *slot_of(prefixes, prefix->hash) = (KnownPrefix){prefix->hash, end.depth, end.node};
    prefixes->learned++;
}
