#include "read/heap/job.h"

#include "read/heap/bands.h"
#include "read/heap/info_tables.h"

/* -hc chooses a breakdown, and -hcNAME selects closures. */
static void read_flag(Heap *heap, Slice flag) {
    if (!slice_starts_with(flag, "-h"))
        return;
    const char *letter = strchr(BREAKDOWN_LETTERS, flag.size > 2 ? flag.data[2] : 'c');
    if (flag.size > 3)
        heap->is_selection = true;
    else if (letter && *letter)
        heap->breakdown = (Breakdown)(strlen(BREAKDOWN_LETTERS) - strlen(letter));
}

void job_line_read(CensusKeeper *keeper, Slice job) {
    Profile *profile = keeper->recorder->reader->profile;
    job = slice_trim(slice_take(job, slice_find_last(job, '"')));
    Slice rest = job;
    Slice first_line = slice_split(&rest, '\n');
    profile->program = arena_copy(&profile->storage, slice_basename(slice_shift_word(&first_line)));
    Slice flags = SLICE("");
    while (job.size)
        if (slice_is(slice_shift_word(&job), "+RTS"))
            flags = job;
    while (flags.size)
        read_flag(&keeper->heap, slice_shift_word(&flags));
}

void job_infer_breakdown(CensusKeeper *keeper) {
    Breakdown *breakdown = &keeper->heap.breakdown;
    for (size_t i = 0; i < keeper->labels.keys.count; i++) {
        Slice label = keeper->labels.keys.items[i].first;
        uint64_t number = 0;
        if (info_table_address(label, &number))
            *breakdown = BY_INFO_TABLE;
        else if (band_shift_number(&label, &number) && *breakdown != BY_RETAINER)
            *breakdown = BY_COST_CENTRE;
    }
    if (*breakdown == BY_UNKNOWN)
        *breakdown = BY_CLOSURE_TYPE;
}
