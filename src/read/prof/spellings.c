#include "read/prof/spellings.h"

#include "base/scan.h"

/* More than this no longer stay in the processor's cache, and are forgotten. */
enum { MOST_SPELLINGS = 1 << 14 };

static inline InternKey spelling_of(const ProfRow *row, const ProfColumns *columns) {
    size_t label_room =
        row->indent < columns->module_start ? columns->module_start - row->indent : 0;
    return (InternKey){scan_trim_trailing_spaces(slice_take(row->names, label_room)),
                       slice_drop(row->names, label_room)};
}

void spellings_find(Spellings *spellings, const ProfColumns *columns, const ProfRow *rows,
                    size_t count, FrameId *frames) {
    if (spellings->frame_of_known.count >= MOST_SPELLINGS) {
        interner_free(&spellings->known);
        spellings->frame_of_known.count = 0;
    }
    InternKey keys[INTERN_BATCH] = {0};
    uint32_t ids[INTERN_BATCH];
    for (size_t i = 0; i < count; i++)
        keys[i] = spelling_of(&rows[i], columns);
    intern_batch(&spellings->known, keys, count, ids);
    for (size_t i = 0; i < count; i++) {
        Frame frame;
        if (ids[i] == spellings->frame_of_known.count)
            ARRAY_PUSH(spellings->frame_of_known, prof_row_frame(&rows[i], columns, &frame)
                                                      ? frames_intern(spellings->frames, &frame)
                                                      : FRAME_NONE);
        frames[i] = spellings->frame_of_known.items[ids[i]];
    }
}

void spellings_free(Spellings *spellings) {
    interner_free(&spellings->known);
    free(spellings->frame_of_known.items);
}
