#include "model/frame.h"

#include <criterion/criterion.h>

Test(frame, knows_its_file_and_lines) {
    static const struct {
        const char *source, *file, *span;
        unsigned first, last;
    } cases[] = {
        {"src/A.hs:3:1-9", "src/A.hs", ":3:1-9", 3, 3},
        {"A.hs:12:7", "A.hs", ":12:7", 12, 12},
        {"A.hs:(3,1)-(15,9)", "A.hs", ":(3,1)-(15,9)", 3, 15},
        {"C:\\my (2)\\A.hs:4:1-2", "C:\\my (2)\\A.hs", ":4:1-2", 4, 4},
        {"A.hs:99999999999:1", "A.hs", ":99999999999:1", 0, 0},
        {"<interactive>:2:1-5", "<interactive>", ":2:1-5", 2, 2},
        {"A.hs", "A.hs", "", 0, 0},
        {"<no location info>", "", "", 0, 0},
        {"", "", "", 0, 0},
    };
    Frames frames = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FrameId id = frames_intern(&frames, &(Frame){.source = slice_of(cases[i].source)});
        const Frame *frame = &frames.items[id];
        cr_expect(slice_is(frame_file(frame), cases[i].file) &&
                      slice_is(frame_span(frame), cases[i].span) &&
                      frame->first_line == cases[i].first && frame->last_line == cases[i].last,
                  "%s", cases[i].source);
    }
    frames_free(&frames);
}

Test(frame, a_module_lies_within_whole_parts_only) {
    cr_expect(module_is_within(SLICE("Data.Map"), SLICE("Data.Map")));
    cr_expect(module_is_within(SLICE("Data.Map.Strict"), SLICE("Data.Map")));
    cr_expect_not(module_is_within(SLICE("Data.Maple"), SLICE("Data.Map")));
    cr_expect_not(module_is_within(SLICE("Data"), SLICE("Data.Map")));
}
