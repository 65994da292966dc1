#include "support/letter_stacks.h"
#include "support/load.h"

typedef enum { FOCUS = 1, IGNORE = 2, HIDE = 4, COLLAPSE = 8, EVERY_FILTER = 15 } Chosen;

static const char *flags_of(unsigned chosen) {
    return format_text("%s %s %s %s", chosen & FOCUS ? "--focus ^[ab]$" : "",
                       chosen & IGNORE ? "--ignore ^c$" : "", chosen & HIDE ? "--hide ^[bd]$" : "",
                       chosen & COLLAPSE ? "--collapse-recursion" : "");
}

static LetterStack filter_by_hand(LetterStack stack, unsigned chosen) {
    const char *start = chosen & FOCUS ? strpbrk(stack.frames, "ab") : stack.frames;
    if (!start || ((chosen & IGNORE) && strchr(stack.frames, 'c')))
        return (LetterStack){"a"};
    LetterStack result = {"", stack.before, stack.after};
    for (size_t size = 0; *start; start++) {
        bool is_hidden = (chosen & HIDE) && strchr("bd", *start);
        bool is_repeat = (chosen & COLLAPSE) && size && result.frames[size - 1] == *start;
        if (!is_hidden && !is_repeat)
            result.frames[size++] = *start;
    }
    return result;
}

/* Takes each stack's costs off the node that spells it, which must leave none anywhere. */
static void check_costs(Analysis *analysis, const LetterStacks *stacks, unsigned chosen) {
    Trie *trie = &analysis->profile.trie;
    Column *before = profile_column(&analysis->profile, METRIC_TIME, 0);
    Column *after = profile_column(&analysis->profile, METRIC_TIME, 1);
    for (size_t i = 0; i < LETTER_STACK_COUNT; i++) {
        LetterStack stack = filter_by_hand(stacks->items[i], chosen);
        NodeId node = NODE_ROOT;
        for (const char *letter = stack.frames; *letter; letter++)
            node = trie_child(trie, node,
                              frames_intern(&analysis->profile.frames, &(Frame){{letter, 1}}));
        after->own[node] -= stack.after;
        before->own[node] -= stack.before;
        after->total -= stack.after;
    }
    cr_assert_eq(after->total, 0);
    for (size_t node = 0; node < trie->count; node++)
        cr_assert(!after->own[node] && !before->own[node], "%s", flags_of(chosen));
}

Test(filter, every_combination_sends_each_cost_where_it_belongs) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        LetterStacks stacks = letter_stacks_random(seed);
        for (unsigned chosen = 1; chosen <= EVERY_FILTER; chosen++) {
            Analysis analysis = load_text(flags_of(chosen), letter_stacks_text(&stacks));
            check_costs(&analysis, &stacks, chosen);
            analysis_free(&analysis);
        }
    }
}
