/* Random schedules, whose true costs are summed as they are made up. */
#include "support/random.h"
#include "support/run.h"
#include "support/scheduler_log.h"

enum { CAPABILITIES = 5, THREADS = 1500, TURNS = 9000, FINISHED = 5, ON_STM = 12 };

typedef struct {
    uint64_t stopped; /* 0 unless it waits */
    bool is_in_span;
} Task;

typedef struct {
    EventWriter lanes[CAPABILITIES];
    Task tasks[THREADS];
    uint64_t time, running[2], blocked[2]; /* outside the span, and in it */
} Simulation;

static void take_turn(Simulation *world, Random *random) {
    EventWriter *lane = &world->lanes[random_below(random, CAPABILITIES)];
    unsigned id = (unsigned)random_below(random, THREADS);
    Task *task = &world->tasks[id];
    unsigned long start = world->time + 1 + random_below(random, 9);
    unsigned long end = start + random_below(random, 9);
    world->blocked[task->is_in_span] += task->stopped ? start - task->stopped : 0;
    task->is_in_span = !task->is_in_span;
    world->running[task->is_in_span] += end - start;
    bool is_last = random_below(random, 3) == 0;
    scheduler_add(lane, format_text("%lu run %u; %lu say %s s; %lu stop %u %d", start, id, start,
                                    task->is_in_span ? "START" : "STOP", end, id,
                                    is_last ? FINISHED : ON_STM));
    *task = is_last ? (Task){0} : (Task){end, task->is_in_span};
    world->time = end;
}

/* Each capability's blocks are written only now and then. */
static void flush(Simulation *world, uint16_t capability, EventWriter *log) {
    Writer *events = &world->lanes[capability].open_block;
    write_slice(&log->open_block, writer_contents(events));
    event_end_block_of(log, capability);
    writer_free(events);
    *events = (Writer){0};
}

static const char *stacks_of(const uint64_t *costs, const char *leaf) {
    return format_text("(unlabelled threads)%s %lu\n(unlabelled threads);s%s %lu\n", leaf,
                       (unsigned long)costs[0], leaf, (unsigned long)costs[1]);
}

Test(schedule, costs_do_not_depend_on_the_order_of_blocks) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        Random random = {seed};
        Simulation world = {0};
        EventWriter log = {0};
        for (size_t turn = 0; turn < TURNS; turn++) {
            take_turn(&world, &random);
            if (random_below(&random, 500) == 0)
                flush(&world, (uint16_t)random_below(&random, CAPABILITIES), &log);
        }
        for (unsigned capability = 0; capability < CAPABILITIES; capability++)
            flush(&world, (uint16_t)capability, &log);
        for (const Task *task = world.tasks; task < world.tasks + THREADS; task++)
            world.blocked[task->is_in_span] += task->stopped ? world.time - task->stopped : 0;
        const char *path = event_save(&log);
        expect_lines(output_of("ghcflame --to folded --hide-runtime %s", path),
                     stacks_of(world.running, ""));
        expect_lines(output_of("ghcflame --to folded --metric blocked %s", path),
                     stacks_of(world.blocked, ";STM"));
        cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded %s", path)),
                     CAPABILITIES * world.time);
    }
}
