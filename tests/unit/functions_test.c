#include "support/letter_stacks.h"
#include "support/load.h"
#include "view/functions.h"

enum { SEEDS = 100 };

static char leaf_of(const char *frames) {
    return frames[strlen(frames) - 1];
}

static void check_function(const LetterStacks *stacks, const Functions *functions, FrameId frame,
                           char letter) {
    LetterStack own = {0};
    LetterStack total = {0};
    for (const LetterStack *stack = stacks->items; stack < stacks->items + LETTER_STACK_COUNT;
         stack++) {
        bool is_within = letter && strchr(stack->frames, letter);
        total.before += is_within * stack->before;
        total.after += is_within * stack->after;
        own.before += (leaf_of(stack->frames) == letter) * stack->before;
        own.after += (leaf_of(stack->frames) == letter) * stack->after;
    }
    Sums after = functions->cost;
    Sums before = functions->base_cost;
    cr_assert(after.own[frame] == own.after && after.total[frame] == total.after);
    cr_assert(before.own[frame] == own.before && before.total[frame] == total.before);
}

Test(functions, sums_agree_with_a_naive_count) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        LetterStacks stacks = letter_stacks_random(seed);
        Analysis analysis = load_text("", letter_stacks_text(&stacks));
        Subject subject = analysis_subject(&analysis);
        Functions functions = functions_sum(&subject);
        for (FrameId frame = 0; frame < functions.count; frame++)
            check_function(&stacks, &functions, frame, letter_of(&analysis, frame));
        functions_free(&functions);
        analysis_free(&analysis);
    }
}

/* In these stacks, and in `call`, a ^ stands for the root. */
static bool counts_for(const char *frames, const char *call, EdgeView view) {
    if (view == EDGES_AS_ARROWS)
        return strstr(frames, call) != NULL;
    if (view == EDGES_AS_CALLERS)
        return strchr(frames, call[1]) && strchr(frames, call[1])[-1] == call[0];
    return strchr(frames, call[0]) && strrchr(frames, call[0])[1] == call[1];
}

static void check_edges(const LetterStacks *stacks, const Analysis *analysis, EdgeView view) {
    Subject subject = analysis_subject(analysis);
    Edges edges = edges_find(&subject, NULL);
    Sums sums = edges_sum(&edges, subject.column, view);
    for (EdgeId id = 1; id < edges.count; id++) {
        char call[] = {'^', letter_of(analysis, edges.items[id].callee), '\0'};
        if (edges.items[id].caller != FRAME_ALL)
            call[0] = letter_of(analysis, edges.items[id].caller);
        uint64_t own = 0;
        uint64_t total = 0;
        for (size_t i = 0; i < LETTER_STACK_COUNT; i++) {
            char frames[LETTER_STACK_DEPTH + 2] = "^";
            memcpy(frames + 1, stacks->items[i].frames, LETTER_STACK_DEPTH + 1);
            uint64_t cost = counts_for(frames, call, view) ? stacks->items[i].after : 0;
            total += cost;
            own += leaf_of(frames) == call[1] ? cost : 0;
        }
        cr_assert_eq(sums.total[id], total, "%s in view %d", call, view);
        cr_assert(view == EDGES_AS_CALLERS ? sums.own[id] == own : sums.own[id] <= own);
    }
    sums_free(&sums);
    edges_free(&edges);
}

Test(functions, edges_agree_with_a_naive_count) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        LetterStacks stacks = letter_stacks_random(seed);
        Analysis analysis = load_text("", letter_stacks_text(&stacks));
        for (EdgeView view = EDGES_AS_CALLERS; view <= EDGES_AS_ARROWS; view++)
            check_edges(&stacks, &analysis, view);
        analysis_free(&analysis);
    }
}

Test(functions, estimates_add_up_and_no_total_is_below_its_own_cost) {
    const char *const flags[] = {"-t",
                                 "-a",
                                 "--group-by module",
                                 "--collapse-recursion",
                                 "--focus ^MAIN$",
                                 "--focus parseLog",
                                 "--hide splitOn",
                                 "--ignore setCount"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Analysis analysis;
        cr_assert(try_load(&analysis, flags[i], sample("logstats-percent.prof")));
        const Column *bytes = profile_column(&analysis.profile, METRIC_ALLOC, 0);
        cr_expect_eq(bytes->fixes.count > 0, i < 5, "%s", flags[i]);
        Subject subject = analysis_subject(&analysis);
        Functions functions = functions_sum(&subject);
        Sums sums = functions.cost;
        uint64_t whole = subject_total(&subject);
        uint64_t sum = 0;
        for (size_t frame = 0; frame < functions.count; frame++) {
            cr_assert(sums.own[frame] <= sums.total[frame] && sums.total[frame] <= whole);
            sum += sums.own[frame];
        }
        cr_expect_eq(sum, whole, "%s", flags[i]);
        functions_free(&functions);
        analysis_free(&analysis);
    }
}
