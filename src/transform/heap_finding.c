#include "transform/heap_finding.h"

#include "base/utf8.h"
#include "view/functions.h"

enum { LONGEST_NAME = 60 };

/* Thunks are named if they are a quarter of the whole, even beside a larger band. */
enum { NOTABLE_SHARE = 4 };

/* The first quarter of the way to a census may be spent loading tables that then stay level. */
enum { START_UP_SHARE = 4 };

typedef struct {
    Subject subject;
    const Heap *heap;  /* one of the shown run's */
    size_t heap_count; /* in that run */
    bool is_growth;    /* the base is the first census, and not another recording */
} Shown;

static Numeral bytes_text(uint64_t bytes) {
    return number_bytes((double)bytes);
}

static Numeral time_text(const Column *column) {
    return number_duration((double)column->moment);
}

static uint64_t thunks_in(const Heap *heap, uint64_t offset) {
    Census census = heap_census_at(heap, offset);
    uint64_t sum = 0;
    uint64_t bytes = 0;
    for (const HeapBand *band; (band = census_next_band(&census, heap, &bytes));)
        sum += band->is_thunk ? bytes : 0;
    return sum;
}

/* How far `after` lies beyond `before`, in the direction that the total moved. */
static uint64_t excess(const Subject *subject, uint64_t before, uint64_t after) {
    if (subject_total(subject) < subject_base_total(subject))
        return before > after ? before - after : 0;
    return after > before ? after - before : 0;
}

static uint64_t thunks_part(const Shown *shown) {
    const Subject *subject = &shown->subject;
    const Profile *profile = subject->profile;
    bool knows_before = !subject->base || shown->is_growth; /* folded stacks do not tell */
    uint64_t before = 0;
    uint64_t after = 0;
    for (const Heap *heap = profile->heaps.items; heap < ARRAY_END(profile->heaps); heap++) {
        if (heap->run == subject->column->run)
            after += thunks_in(heap, heap->chosen);
        if (shown->is_growth)
            before += thunks_in(heap, 0);
        if (subject->base && heap->run == subject->base->run) {
            before += thunks_in(heap, heap->chosen);
            knows_before = true;
        }
    }
    return knows_before ? excess(subject, before, after) : 0;
}

typedef struct {
    Slice name;
    uint64_t bytes; /* its share of the census, or of the change */
    uint64_t size;  /* in the census */
} Part;

/* The function that accounts for most of the census, or of the change from `before`, by frame. */
static Part main_function(const Subject *subject, const uint64_t *before) {
    uint64_t *after = functions_own(subject->profile, subject->column);
    Part part = {0};
    for (size_t frame = FRAME_ALL + 1; frame < subject->profile->frames.count; frame++) {
        uint64_t bytes = excess(subject, before ? before[frame] : 0, after[frame]);
        if (bytes > part.bytes)
            part = (Part){subject->names->items[frame].shown, bytes, after[frame]};
    }
    free(after);
    return part;
}

static Part prefer_thunks(Part part, uint64_t bytes, uint64_t size, uint64_t whole) {
    bool is_notable = bytes >= part.bytes || bytes > whole / NOTABLE_SHARE;
    return is_notable ? (Part){SLICE("thunks"), bytes, size} : part;
}

/* What accounts for most of the census, or of the change. */
static Part main_part(const Shown *shown, uint64_t whole) {
    const Subject *subject = &shown->subject;
    uint64_t *before = subject->base ? functions_own(subject->profile, subject->base) : NULL;
    Part part = main_function(subject, before);
    free(before);
    return prefer_thunks(part, thunks_part(shown), 0, whole);
}

static uint64_t census_after_start_up(const Heap *heap, uint64_t shown_time) {
    uint64_t first = heap_census_at(heap, 0).time;
    uint64_t end = first + (shown_time - first) / START_UP_SHARE;
    uint64_t offset = 0;
    for (Census census = {0}; heap_next_census(heap, &census) && census.time <= end;)
        offset = census.offset;
    return offset;
}

/* What grew most between start-up and the shown census. It has no bytes if the heap was level. */
static Part grown_part(const Shown *shown) {
    const Subject *subject = &shown->subject;
    const Heap *heap = shown->heap;
    uint64_t offset = census_after_start_up(heap, subject->column->moment);
    uint64_t *before = NEW_ZEROED(uint64_t, subject->profile->frames.count);
    Census census = heap_census_at(heap, offset);
    uint64_t total = 0;
    uint64_t bytes = 0;
    for (const HeapBand *band; (band = census_next_band(&census, heap, &bytes)); total += bytes)
        before[subject->profile->trie.nodes[band->node].frame] += bytes;
    Part part = main_function(subject, before);
    free(before);
    uint64_t rise = excess(subject, total, subject_total(subject));
    if (rise <= subject_total(subject) / NOTABLE_RISE_DIVISOR)
        return (Part){0};
    uint64_t thunks = thunks_in(heap, heap->chosen);
    return prefer_thunks(part, excess(subject, thunks_in(heap, offset), thunks), thunks, rise);
}

static void write_main_part(Writer *text, const Shown *shown) {
    const Subject *subject = &shown->subject;
    uint64_t whole = excess(subject, subject_base_total(subject), subject_total(subject));
    Part part = main_part(shown, whole);
    /* The largest part is often a level table, which is no leak. */
    Part grown = !subject->base && shown->heap_count == 1 ? grown_part(shown) : (Part){0};
    bool names_growth = grown.bytes && !slice_equals(grown.name, part.name);
    part = names_growth ? grown : part;
    Slice name = utf8_take_cells(part.name, LONGEST_NAME);
    const char *cut = name.size < part.name.size ? "…" : "";
    if (!whole || !part.bytes)
        return;
    if (subject->base)
        write_format(text, "; %.*s%s by %s", SLICE_ARGS(name), cut, bytes_text(part.bytes).text);
    else if (names_growth)
        write_format(text, "; %.*s%s grew to %s", SLICE_ARGS(name), cut,
                     bytes_text(part.size).text);
    else
        write_format(text, "; %s of it %.*s%s", bytes_text(part.bytes).text, SLICE_ARGS(name), cut);
}

static void write_size(Writer *text, const Shown *shown) {
    const Column *column = shown->subject.column;
    bool is_peak = shown->heap->target == AT_PEAK;
    Numeral size = bytes_text(column->total);
    if (shown->heap_count > 1)
        write_format(text, "%zu %s add up to %s", shown->heap_count, is_peak ? "peaks" : "censuses",
                     size.text);
    else if (is_peak)
        write_format(text, "Peak %s at %s", size.text, time_text(column).text);
    else
        write_format(text, "%s live at %s", size.text, time_text(column).text);
}

static void write_change(Writer *text, const Shown *shown) {
    const Column *before = shown->subject.base;
    const Column *after = shown->subject.column;
    bool is_peak = shown->heap->target == AT_PEAK;
    if (shown->is_growth && shown->heap_count == 1 && before->moment == after->moment) {
        write_format(text, "The %s is the first census, at %s; choose another with --at",
                     is_peak ? "peak" : "chosen one", time_text(after).text);
        return;
    }
    write_text(text, is_peak && !shown->is_growth ? "The peak " : "The heap ");
    if (before->total == after->total)
        write_format(text, "stayed at %s", bytes_text(after->total).text);
    else
        write_format(text, "%s by %s", after->total > before->total ? "grew" : "shrank",
                     bytes_text(excess(&shown->subject, before->total, after->total)).text);
    if (shown->is_growth && shown->heap_count == 1)
        write_format(text, " from %s to %s", time_text(before).text, time_text(after).text);
}

void heap_write_climb(Writer *text, Climb climb) {
    /* Rounded down, so that --start keeps the trough. */
    uint64_t microseconds = climb.time.start / 1000;
    write_format(text, "After the peak the heap grew by %s from %s to %s; --start %.12g shows that",
                 bytes_text(climb.bytes).text, number_duration((double)climb.time.start).text,
                 number_duration((double)climb.time.end).text, (double)microseconds / 1e6);
}

bool heap_write_later_climb(Writer *text, const Profile *profile) {
    Climb climb = profile->heaps.count == 1 ? census_later_climb(profile->heaps.items) : (Climb){0};
    if (climb.is_hidden)
        heap_write_climb(text, climb);
    return climb.is_hidden;
}

static void append_later_climb(Writer *text, const Profile *profile) {
    Writer climb = {0};
    if (heap_write_later_climb(&climb, profile))
        write_format(text, ". %.*s", SLICE_ARGS(writer_contents(&climb)));
    writer_free(&climb);
}

void heap_describe(Profile *profile, const Names *names, RunId run, RunId base_run) {
    Shown shown = {{profile, names, profile_column(profile, METRIC_LIVE, run),
                    profile_column(profile, METRIC_LIVE, base_run)}};
    for (const Heap *heap = profile->heaps.items; heap < ARRAY_END(profile->heaps); heap++) {
        shown.heap = heap->run == run ? heap : shown.heap;
        shown.heap_count += heap->run == run;
    }
    if (!shown.heap || !subject_has_cost(&shown.subject))
        return;
    shown.is_growth = shown.heap->is_compared_with_first;
    Writer text = {0};
    (shown.subject.base ? write_change : write_size)(&text, &shown);
    write_main_part(&text, &shown);
    if (!shown.subject.base || shown.is_growth)
        append_later_climb(&text, profile);
    profile_finding(profile, subject_metric(&shown.subject), "%.*s",
                    SLICE_ARGS(writer_contents(&text)));
    writer_free(&text);
}
