#include "support/letter_stacks.h"

#include "support/random.h"
#include "support/scratch.h"

LetterStacks letter_stacks_random(uint64_t seed) {
    Random random = {seed};
    LetterStacks stacks = {0};
    for (size_t i = 0; i < LETTER_STACK_COUNT; i++) {
        LetterStack *stack = &stacks.items[i];
        for (size_t depth = 1 + random_below(&random, LETTER_STACK_DEPTH); depth--;)
            stack->frames[depth] = (char)('a' + random_below(&random, LETTER_COUNT));
        stack->before = random_below(&random, 50);
        stack->after = 1 + random_below(&random, 50);
    }
    return stacks;
}

const char *letter_stacks_text(const LetterStacks *stacks) {
    Writer text = {0};
    for (size_t i = 0; i < LETTER_STACK_COUNT; i++) {
        const LetterStack *stack = &stacks->items[i];
        for (const char *frame = stack->frames; *frame; frame++)
            write_format(&text, "%c%s", *frame, frame[1] ? ";" : "");
        write_format(&text, " %d %d\n", (int)stack->before, (int)stack->after);
    }
    const char *result = copy_text(writer_contents(&text));
    writer_free(&text);
    return result;
}

char letter_of(const Analysis *analysis, FrameId frame) {
    const char *name = frame > FRAME_TOO_SMALL ? analysis->names.items[frame].shown.data : "";
    return *name;
}
