#include "transform/namesakes.h"

#include "base/number.h"

/* No more candidates than this are weighed for one function, which keeps the time linear. */
enum { MOST_CANDIDATES = 64 };

/* A span of another shape counts as being this many lines further away. */
enum { RESHAPED_LINES = 20 };

/* A span is :3:1, :3:1-9 or :(3,1)-(5,9), so its second and last numbers are columns. */
Position position_of(const Frame *frame) {
    Position position = {.line = frame->first_line,
                         .more_lines = (uint32_t)(frame->last_line - frame->first_line)};
    size_t count = 0;
    for (Slice span = frame_span(frame); span.size; span = slice_drop(span, 1)) {
        uint64_t number = 0;
        if (!number_shift(&span, &number))
            continue;
        position.last_column = (uint32_t)number;
        if (++count == 2)
            position.column = (uint32_t)number;
    }
    return position;
}

static int compare_positions(const void *first, const void *second) {
    const Namesake *a = first;
    const Namesake *b = second;
    const uint32_t keys[][2] = {{a->position.line, b->position.line},
                                {a->position.column, b->position.column},
                                {a->position.more_lines, b->position.more_lines},
                                {a->position.last_column, b->position.last_column},
                                {a->kind, b->kind},
                                {a->frame, b->frame}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static bool have_same_shape(const Namesake *a, const Namesake *b) {
    return a->kind == b->kind && a->position.column == b->position.column &&
           a->position.more_lines == b->position.more_lines &&
           a->position.last_column == b->position.last_column;
}

/* NULL if there are none or several. */
static Namesake *only_one_shaped_like(const Namesakes *list, const Namesake *model) {
    Namesake *found = NULL;
    for (size_t i = 0; i < list->count; i++) {
        if (!have_same_shape(&list->items[i], model))
            continue;
        if (found)
            return NULL;
        found = &list->items[i];
    }
    return found;
}

static void join(Namesake *known, Namesake *fresh) {
    fresh->pair = known->pair;
    *known = *fresh;
}

typedef struct {
    Namesake *namesake;
} Candidate;

typedef ARRAY(Candidate) Unpaired;

/* This finds a function that has changed places with another. */
static void pair_by_shape(Namesakes *known, Namesakes *fresh, Unpaired *old, Unpaired *new) {
    bool are_few = known->count <= MOST_CANDIDATES && fresh->count <= MOST_CANDIDATES;
    for (size_t i = 0; i < known->count; i++) {
        Namesake *one = &known->items[i];
        bool is_distinct = are_few && only_one_shaped_like(known, one);
        Namesake *twin = is_distinct ? only_one_shaped_like(fresh, one) : NULL;
        if (twin)
            join(one, twin);
        else
            ARRAY_PUSH(*old, (Candidate){one});
    }
    for (size_t i = 0; i < fresh->count; i++)
        if (fresh->items[i].pair == FRAME_NONE)
            ARRAY_PUSH(*new, (Candidate){&fresh->items[i]});
}

static int64_t distance(const Namesake *known, const Namesake *fresh) {
    int64_t move = (int64_t)fresh->position.line - known->position.line;
    int64_t from_before = llabs(move - fresh->moves[0]);
    int64_t from_after = llabs(move - fresh->moves[1]);
    return (from_before < from_after ? from_before : from_after) +
           (have_same_shape(known, fresh) ? 0 : RESHAPED_LINES);
}

/* Each of the shorter list takes the nearest of the longer that leaves enough for the rest. */
static void pair_in_order(const Unpaired *old, const Unpaired *new) {
    bool has_more_old = old->count > new->count;
    size_t fewer = has_more_old ? new->count : old->count;
    size_t spare = old->count + new->count - 2 * fewer;
    for (size_t i = 0, skipped = 0; i < fewer; i++) {
        Namesake *best[2] = {0};
        size_t first = skipped;
        for (size_t skip = first; skip <= spare && skip < first + MOST_CANDIDATES; skip++) {
            Namesake *known = old->items[has_more_old ? i + skip : i].namesake;
            Namesake *fresh = new->items[has_more_old ? i : i + skip].namesake;
            if (!best[0] || distance(known, fresh) < distance(best[0], best[1])) {
                best[0] = known;
                best[1] = fresh;
                skipped = skip;
            }
        }
        if (best[0])
            join(best[0], best[1]);
    }
}

void namesakes_pair(Namesakes *known, Namesakes *fresh) {
    if (!known->count)
        return;
    qsort(known->items, known->count, sizeof(Namesake), compare_positions);
    qsort(fresh->items, fresh->count, sizeof(Namesake), compare_positions);
    Unpaired old = {0};
    Unpaired new = {0};
    pair_by_shape(known, fresh, &old, &new);
    pair_in_order(&old, &new);
    free(old.items);
    free(new.items);
}
