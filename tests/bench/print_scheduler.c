/* The scheduler's and the collector's events of a made-up server, as `+RTS -l` records them. */
#include "base/memory.h"
#include "base/number.h"
#include "bench/events.h"
#include "bench/tree.h"

enum {
    RUN = 1,
    STOP = 2,
    WAKE = 8,
    GC_START = 9,
    GC_END = 10,
    MESSAGE = 19,
    LABEL = 44,
    STATISTICS = 53
};
enum { YIELDED = 3, FINISHED = 5, ON_MVAR = 7 };
enum {
    TURNS_PER_COLLECTION = 50,
    TURNS_PER_MESSAGE = 4,
    TURNS_PER_REQUEST = 8,
    STATISTICS_SIZE = 58
};

typedef struct {
    uint32_t id; /* 0 until it is born */
    uint8_t turns, span;
} Task;

typedef struct {
    Writer *out, *blocks; /* by capability */
    uint32_t capabilities, born;
    Task *tasks;
    bool has_requests; /* a thread is short, and its label and its span have its number in them */
    uint64_t time;
    Random random;
} Server;

static Writer *post(Server *server, uint32_t capability, uint64_t tag, uint64_t time) {
    Writer *block = &server->blocks[capability];
    if (block->size > BLOCK_SIZE)
        flush_block(block, capability, time, server->out);
    open_event(block, tag, time);
    return block;
}

static void post_text(Writer *block, uint32_t thread, const char *text, const char *number) {
    write_big_endian(block, (thread ? 4 : 0) + strlen(text) + strlen(number), 2);
    write_big_endian(block, thread, thread ? 4 : 0);
    write_text(block, text);
    write_text(block, number);
}

static void begin_turn(Server *server, uint32_t capability, Task *task, uint64_t time) {
    bool is_new = !task->id;
    task->id = is_new ? ++server->born : task->id;
    write_big_endian(post(server, capability, RUN, time), task->id, 4);
    if (is_new)
        post_text(post(server, capability, LABEL, time), task->id, "worker ",
                  number_plain(task->id, 0).text);
    if (task->turns++ % TURNS_PER_MESSAGE)
        return;
    bool opens = task->turns % (2 * TURNS_PER_MESSAGE) == 1;
    task->span = opens ? (uint8_t)random_below(&server->random, 4) : task->span;
    post_text(post(server, capability, MESSAGE, time + 100), 0, opens ? "START job " : "STOP job ",
              number_plain(server->has_requests ? task->id : task->span, 0).text);
}

/* The capabilities' turns overlap in no fixed order. */
static void take_turn(Server *server, uint32_t capability, Task *task) {
    uint64_t chance = random_below(&server->random, 1 << 30);
    uint64_t start = server->time + chance % 4000;
    uint64_t end = start + 1000 + (chance >> 12) % 5000;
    bool has_waited = task->id && task->turns % 2 == 0;
    if (has_waited)
        write_big_endian(post(server, capability, WAKE, start), (uint64_t)task->id << 16, 6);
    begin_turn(server, capability, task, start);
    bool is_last = server->has_requests && task->turns == TURNS_PER_REQUEST;
    Writer *block = post(server, capability, STOP, end);
    write_big_endian(block, task->id, 4);
    write_big_endian(block, is_last ? FINISHED : task->turns % 2 ? YIELDED : ON_MVAR, 2);
    write_big_endian(block, 0, 4);
    if (is_last)
        *task = (Task){0};
}

static void collect(Server *server) {
    for (uint32_t capability = 0; capability < server->capabilities; capability++) {
        post(server, capability, GC_START, server->time + capability);
        post(server, capability, GC_END, server->time + 50000 + capability);
    }
    server->time += 60000;
    Writer *block = post(server, 0, STATISTICS, server->time - 10000);
    write_big_endian(block, random_below(&server->random, 20) == 0, 6);
    write_repeated(block, 0, STATISTICS_SIZE - 6);
}

static void write_header(Writer *out) {
    static const uint16_t types[][2] = {
        {BLOCK, 14},         {RUN, 4},          {STOP, 10},
        {WAKE, 6},           {GC_START, 0},     {GC_END, 0},
        {MESSAGE, VARIABLE}, {LABEL, VARIABLE}, {STATISTICS, STATISTICS_SIZE}};
    write_text(out, "hdrbhetb");
    for (size_t i = 0; i < COUNT_OF(types); i++)
        write_event_type(out, types[i][0], types[i][1]);
    write_text(out, "hetehdredatb");
}

static void print_server(Server server, uint32_t threads, uint32_t turns) {
    write_header(server.out);
    server.blocks = NEW_ZEROED(Writer, server.capabilities);
    server.tasks = NEW_ZEROED(Task, threads);
    for (uint32_t round = 1; round <= turns / server.capabilities; round++) {
        uint64_t first = random_below(&server.random, threads);
        for (uint32_t capability = 0; capability < server.capabilities; capability++)
            take_turn(&server, capability, &server.tasks[(first + capability) % threads]);
        server.time += 10000;
        if (round % TURNS_PER_COLLECTION == 0)
            collect(&server);
    }
    for (uint32_t capability = 0; capability < server.capabilities; capability++) {
        flush_block(&server.blocks[capability], capability, server.time, server.out);
        writer_free(&server.blocks[capability]);
    }
    write_big_endian(server.out, 0xFFFF, 2);
    free(server.blocks);
    free(server.tasks);
}

void print_workers(const BenchTree *tree, uint32_t amount, Writer *out) {
    print_server((Server){out, .capabilities = tree->count}, 2 * tree->count, amount);
}

void print_requests(const BenchTree *tree, uint32_t amount, Writer *out) {
    print_server((Server){out, .capabilities = tree->count, .has_requests = true}, 1000, amount);
}

void print_sleepers(const BenchTree *tree, uint32_t amount, Writer *out) {
    print_server((Server){out, .capabilities = tree->count}, 1000000, amount);
}
