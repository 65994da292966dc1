#include "io/blocks.h"

#include "base/memory.h"
#include "base/system.h"

#include <pthread.h>

/* Small enough to stay in the processor's cache between being filled and being parsed. */
enum { BLOCK_SIZE = 128 * 1024 };

/* The taker holds two blocks of the ring. Waking the other thread is slow, so it sleeps until it
 * can fill several. */
enum { RING_SIZE = 8, HELD = 2, WORTH_WAKING = 3 };

/* A thread costs 0.4 ms, and then saves 7% to 25% of the time if a core is idle. */
enum { BLOCKS_BEFORE_THREAD = 2 * RING_SIZE };

struct Blocks {
    Source *source;
    Block ring[RING_SIZE];
    bool may_read_ahead, has_thread;
    pthread_t thread;

    /* While there is a thread, the lock guards the rest. */
    pthread_mutex_t lock;
    pthread_cond_t change;
    uint64_t filled, taken;
    bool is_closing;
};

Blocks *blocks_open(int file, bool may_read_ahead) {
    Blocks *blocks = NEW_ARRAY(Blocks, 1);
    *blocks = (Blocks){.source = source_open(file),
                       .may_read_ahead = may_read_ahead,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .change = PTHREAD_COND_INITIALIZER};
    return blocks;
}

static void allocate(Block *block) {
    if (!block->bytes)
        block->bytes = NEW_ARRAY(char, BLOCK_SIZE + 2 * BLOCK_MARGIN) + BLOCK_MARGIN;
}

static void fill(Source *source, Block *block) {
    block->size = source_read(source, block->bytes, BLOCK_SIZE);
    block->state = source_state(source);
}

static uint64_t free_blocks(const Blocks *blocks) {
    return RING_SIZE - HELD - (blocks->filled - blocks->taken);
}

static void *read_ahead(void *context) {
    Blocks *blocks = context;
    pthread_mutex_lock(&blocks->lock);
    for (bool is_last = false; !is_last && !blocks->is_closing;) {
        if (!free_blocks(blocks)) {
            pthread_cond_wait(&blocks->change, &blocks->lock);
            continue;
        }
        Block *block = &blocks->ring[blocks->filled % RING_SIZE];
        pthread_mutex_unlock(&blocks->lock);
        fill(blocks->source, block);
        is_last = block->state.has_ended;
        pthread_mutex_lock(&blocks->lock);
        blocks->filled++;
        pthread_cond_signal(&blocks->change);
    }
    pthread_mutex_unlock(&blocks->lock);
    return NULL;
}

static Block take_from_thread(Blocks *blocks) {
    pthread_mutex_lock(&blocks->lock);
    while (blocks->taken == blocks->filled)
        pthread_cond_wait(&blocks->change, &blocks->lock);
    Block block = blocks->ring[blocks->taken++ % RING_SIZE];
    bool is_worth_waking = free_blocks(blocks) >= WORTH_WAKING;
    pthread_mutex_unlock(&blocks->lock);
    if (is_worth_waking)
        pthread_cond_signal(&blocks->change);
    return block;
}

/* If it cannot start, the taker goes on reading for itself. */
static void start_thread(Blocks *blocks) {
    for (size_t i = 0; i < RING_SIZE; i++)
        allocate(&blocks->ring[i]);
    blocks->filled = blocks->taken;
    blocks->has_thread = system_start_thread(&blocks->thread, read_ahead, blocks);
}

Block blocks_take(Blocks *blocks) {
    if (blocks->has_thread)
        return take_from_thread(blocks);
    /* These are the ring's last blocks, so that a thread can go on with its first. */
    Block *block = &blocks->ring[RING_SIZE - HELD + blocks->taken++ % HELD];
    allocate(block);
    fill(blocks->source, block);
    if (blocks->may_read_ahead && blocks->taken == BLOCKS_BEFORE_THREAD && !block->state.has_ended)
        start_thread(blocks);
    return *block;
}

void blocks_close(Blocks *blocks) {
    if (blocks->has_thread) {
        pthread_mutex_lock(&blocks->lock);
        blocks->is_closing = true;
        pthread_cond_signal(&blocks->change);
        pthread_mutex_unlock(&blocks->lock);
        pthread_join(blocks->thread, NULL);
    }
    source_close(blocks->source);
    for (size_t i = 0; i < RING_SIZE; i++)
        if (blocks->ring[i].bytes)
            free(blocks->ring[i].bytes - BLOCK_MARGIN);
    free(blocks);
}
