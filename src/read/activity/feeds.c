#include "read/activity/feeds.h"

enum { READ_SIZE = 24 << 10, LONGEST_EVENT = TAG_SIZE + TIME_SIZE + LENGTH_SIZE + UINT16_MAX };

/* The processor cannot foresee so many feeds by itself. */
enum { PREFETCHED_STEPS = 8 };

#define NO_KEY UINT64_MAX

void feeds_open(Feeds *feeds, Reader *reader, const EventScan *scan, StepNames *names) {
    *feeds = (Feeds){.scan = scan, .names = names};
    ARRAY_PUSH(feeds->all, (Feed){GLOBAL_BUFFER});
    replay_begin(&feeds->replay, reader);
}

void feeds_close(Feeds *feeds) {
    for (size_t i = 0; i < feeds->all.count; i++) {
        free(feeds->all.items[i].pieces.items);
        free(feeds->all.items[i].steps.items);
    }
    free(feeds->all.items);
    free(feeds->keys);
    replay_close(&feeds->replay);
}

static Feed *feed_of(Feeds *feeds, uint16_t capability) {
    if (!feeds->by_capability[capability]) {
        feeds->by_capability[capability] = (uint16_t)feeds->all.count;
        ARRAY_PUSH(feeds->all, (Feed){capability, .blocks = {LATEST_STEP, 0}});
    }
    return &feeds->all.items[feeds->by_capability[capability]];
}

void feeds_note_block(Feeds *feeds, uint16_t capability, uint64_t time) {
    Range *blocks = &feed_of(feeds, capability)->blocks;
    blocks->start = time < blocks->start ? time : blocks->start;
    blocks->end = time < LATEST_STEP ? time : LATEST_STEP;
}

void feeds_note_events(void *context, uint16_t capability, uint64_t offset, Slice events) {
    if (capability >= MOST_CAPABILITIES)
        return;
    Feeds *feeds = context;
    Feed *feed = feed_of(feeds, capability);
    offset = replay_keep(&feeds->replay, offset, events);
    Piece *last = feed->pieces.count ? &ARRAY_LAST(feed->pieces) : NULL;
    if (last && last->offset + last->size == offset)
        last->size += events.size;
    else
        ARRAY_PUSH(feed->pieces, (Piece){offset, events.size});
}

void feeds_note_global(Feeds *feeds, Step step) {
    ARRAY_PUSH(feeds->all.items[0].steps, step);
}

static size_t read_steps(Feeds *feeds, Feed *feed, Piece piece, size_t most) {
    Slice bytes = replay_piece(&feeds->replay, piece.offset, piece.size < most ? piece.size : most);
    return steps_decode(&feed->steps, feeds->names, feeds->scan, bytes);
}

static bool refill(Feeds *feeds, Feed *feed) {
    feed->steps.count = feed->next_step = 0;
    while (!feed->steps.count && feed->next_piece < feed->pieces.count) {
        Piece *piece = &feed->pieces.items[feed->next_piece];
        size_t size = read_steps(feeds, feed, *piece, READ_SIZE);
        size = size ? size : read_steps(feeds, feed, *piece, LONGEST_EVENT);
        if (!size)
            return READER_ERROR(feeds->replay.reader,
                                "the eventlog changed while it was being read; draw a copy");
        *piece = (Piece){piece->offset + size, piece->size - size};
        feed->next_piece += !piece->size;
    }
    return feed->steps.count > 0;
}

ALWAYS_INLINE uint64_t key_of(Feeds *feeds, Feed *feed, size_t index) {
    if (feed->next_step == feed->steps.count && !refill(feeds, feed))
        return NO_KEY;
    __builtin_prefetch(feed->steps.items + feed->next_step + PREFETCHED_STEPS);
    uint64_t time = feed->steps.items[feed->next_step].time;
    uint64_t latest = (NO_KEY >> feeds->feed_bits) - 1;
    return (time < latest ? time : latest) << feeds->feed_bits | index;
}

/* Returns the key of the feed's new head. It was worked out a step ago, so that the tournament need
 * not wait for memory. */
ALWAYS_INLINE uint64_t move_on(Feeds *feeds, Feed *feed, size_t index) {
    uint64_t key = feed->next_key;
    if (key != NO_KEY) {
        feed->head = feed->steps.items[feed->next_step++];
        feed->next_key = key_of(feeds, feed, index);
    }
    return key;
}

/* Returns the least key of all. Unlike a heap, this has no branch to mispredict. */
ALWAYS_INLINE uint64_t enter_key(uint64_t *keys, size_t place, uint64_t key) {
    for (; place > 1; place /= 2) {
        keys[place] = key;
        key = keys[place ^ 1] < key ? keys[place ^ 1] : key;
    }
    return keys[1] = key;
}

bool feeds_rewind(Feeds *feeds) {
    if (!replay_rewind(&feeds->replay))
        return false;
    while ((size_t)1 << feeds->feed_bits < feeds->all.count)
        feeds->feed_bits++;
    size_t leaves = (size_t)1 << feeds->feed_bits;
    feeds->keys = NEW_ARRAY(uint64_t, 2 * leaves);
    for (size_t place = 0; place < 2 * leaves; place++)
        feeds->keys[place] = NO_KEY;
    for (size_t index = 0; index < feeds->all.count; index++) {
        Feed *feed = &feeds->all.items[index];
        feed->next_key = key_of(feeds, feed, index);
        enter_key(feeds->keys, leaves + index, move_on(feeds, feed, index));
    }
    return true;
}

size_t feeds_take(Feeds *feeds, FeedStep *steps, size_t room) {
    size_t leaves = (size_t)1 << feeds->feed_bits;
    size_t count = 0;
    for (uint64_t least = feeds->keys[1]; least != NO_KEY && count < room; count++) {
        size_t index = least & (leaves - 1);
        Feed *feed = &feeds->all.items[index];
        steps[count] = (FeedStep){feed->head, (uint32_t)index};
        least = enter_key(feeds->keys, leaves + index, move_on(feeds, feed, index));
    }
    return count;
}
