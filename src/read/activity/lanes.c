#include "read/activity/lanes.h"

enum { READ_SIZE = 24 << 10, LONGEST_EVENT = TAG_SIZE + TIME_SIZE + LENGTH_SIZE + UINT16_MAX };

/* The processor cannot foresee so many lanes by itself. */
enum { PREFETCHED_STEPS = 8 };

#define NO_KEY UINT64_MAX

void lanes_open(Lanes *lanes, Reader *reader, const EventScan *scan, StepNames *names) {
    *lanes = (Lanes){.scan = scan, .names = names};
    ARRAY_PUSH(lanes->all, (Lane){GLOBAL_BUFFER});
    replay_begin(&lanes->replay, reader);
}

void lanes_close(Lanes *lanes) {
    for (size_t i = 0; i < lanes->all.count; i++) {
        free(lanes->all.items[i].pieces.items);
        free(lanes->all.items[i].steps.items);
    }
    free(lanes->all.items);
    free(lanes->keys);
    replay_close(&lanes->replay);
}

static Lane *lane_of(Lanes *lanes, uint16_t capability) {
    if (!lanes->by_capability[capability]) {
        lanes->by_capability[capability] = (uint16_t)lanes->all.count;
        ARRAY_PUSH(lanes->all, (Lane){capability, .blocks = {LATEST_STEP, 0}});
    }
    return &lanes->all.items[lanes->by_capability[capability]];
}

void lanes_note_block(Lanes *lanes, uint16_t capability, uint64_t time) {
    Range *blocks = &lane_of(lanes, capability)->blocks;
    blocks->start = time < blocks->start ? time : blocks->start;
    blocks->end = time < LATEST_STEP ? time : LATEST_STEP;
}

void lanes_note_events(void *context, uint16_t capability, uint64_t offset, Slice events) {
    if (capability >= MOST_CAPABILITIES)
        return;
    Lanes *lanes = context;
    Lane *lane = lane_of(lanes, capability);
    offset = replay_keep(&lanes->replay, offset, events);
    Piece *last = lane->pieces.count ? &ARRAY_LAST(lane->pieces) : NULL;
    if (last && last->offset + last->size == offset)
        last->size += events.size;
    else
        ARRAY_PUSH(lane->pieces, (Piece){offset, events.size});
}

void lanes_note_global(Lanes *lanes, Step step) {
    ARRAY_PUSH(lanes->all.items[0].steps, step);
}

static size_t read_steps(Lanes *lanes, Lane *lane, Piece piece, size_t most) {
    Slice bytes = replay_piece(&lanes->replay, piece.offset, piece.size < most ? piece.size : most);
    return steps_decode(&lane->steps, lanes->names, lanes->scan, bytes);
}

static bool refill(Lanes *lanes, Lane *lane) {
    lane->steps.count = lane->next_step = 0;
    while (!lane->steps.count && lane->next_piece < lane->pieces.count) {
        Piece *piece = &lane->pieces.items[lane->next_piece];
        size_t size = read_steps(lanes, lane, *piece, READ_SIZE);
        size = size ? size : read_steps(lanes, lane, *piece, LONGEST_EVENT);
        if (!size)
            return READER_ERROR(lanes->replay.reader,
                                "the eventlog changed while it was being read; draw a copy");
        *piece = (Piece){piece->offset + size, piece->size - size};
        lane->next_piece += !piece->size;
    }
    return lane->steps.count > 0;
}

ALWAYS_INLINE uint64_t key_of(Lanes *lanes, Lane *lane, size_t index) {
    if (lane->next_step == lane->steps.count && !refill(lanes, lane))
        return NO_KEY;
    __builtin_prefetch(lane->steps.items + lane->next_step + PREFETCHED_STEPS);
    uint64_t time = lane->steps.items[lane->next_step].time;
    uint64_t latest = (NO_KEY >> lanes->lane_bits) - 1;
    return (time < latest ? time : latest) << lanes->lane_bits | index;
}

/* Returns the key of the lane's new head. It was worked out a step ago, so that the tournament need
 * not wait for memory. */
ALWAYS_INLINE uint64_t move_on(Lanes *lanes, Lane *lane, size_t index) {
    uint64_t key = lane->next_key;
    if (key != NO_KEY) {
        lane->head = lane->steps.items[lane->next_step++];
        lane->next_key = key_of(lanes, lane, index);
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

bool lanes_rewind(Lanes *lanes) {
    if (!replay_rewind(&lanes->replay))
        return false;
    while ((size_t)1 << lanes->lane_bits < lanes->all.count)
        lanes->lane_bits++;
    size_t leaves = (size_t)1 << lanes->lane_bits;
    lanes->keys = NEW_ARRAY(uint64_t, 2 * leaves);
    for (size_t place = 0; place < 2 * leaves; place++)
        lanes->keys[place] = NO_KEY;
    for (size_t index = 0; index < lanes->all.count; index++) {
        Lane *lane = &lanes->all.items[index];
        lane->next_key = key_of(lanes, lane, index);
        enter_key(lanes->keys, leaves + index, move_on(lanes, lane, index));
    }
    return true;
}

size_t lanes_take(Lanes *lanes, LaneStep *steps, size_t room) {
    size_t leaves = (size_t)1 << lanes->lane_bits;
    size_t count = 0;
    for (uint64_t least = lanes->keys[1]; least != NO_KEY && count < room; count++) {
        size_t index = least & (leaves - 1);
        Lane *lane = &lanes->all.items[index];
        steps[count] = (LaneStep){lane->head, (uint32_t)index};
        least = enter_key(lanes->keys, leaves + index, move_on(lanes, lane, index));
    }
    return count;
}
