/* Heap censuses whose bands are rows of the benchmark's tree, as .hp files and eventlogs. */
#include "bench/events.h"
#include "bench/tree.h"

enum { PERIOD = 100000000, MOST_BANDS = 750, LABEL_SIZE = 24 };

enum { SETTINGS = 160, CENTRE = 161, BEGIN = 162, STACK = 163, LABELLED = 164, INFO_TABLE = 169 };

enum { BY_COST_CENTRE = 1, BY_INFO_TABLE = 8 };

typedef struct {
    uint32_t row;
    uint64_t bytes;
} Band;

static uint32_t band_count(const BenchTree *tree) {
    return tree->count - 1 < MOST_BANDS ? tree->count - 1 : MOST_BANDS;
}

/* The bands change from one census to the next, and one in a hundred leaks. */
static Band band_at(const BenchTree *tree, uint32_t census, uint32_t index, Random *random) {
    uint32_t stride = (tree->count - 1) / band_count(tree);
    uint32_t shift = random_below(random, 8) ? 0 : (uint32_t)random_below(random, stride);
    uint64_t words = 1 + random_below(random, 1U << index % 12) + (index % 100 ? 0 : census * 40);
    return (Band){1 + index * stride + shift, words * 8};
}

static void write_label(Writer *out, const BenchTree *tree, uint32_t row) {
    Writer label = {0};
    for (uint32_t at = row; at && label.size <= LABEL_SIZE; at = tree->rows[at].parent)
        write_format(&label, "%s%s", at == row ? "" : "/",
                     bench_centre_names(tree->rows[at].centre).label);
    bool is_cut = label.size > LABEL_SIZE;
    write_format(
        out, "(%u)%.*s%s\t", row,
        SLICE_ARGS(slice_take(writer_contents(&label), is_cut ? LABEL_SIZE - 3 : LABEL_SIZE)),
        is_cut ? "..." : "");
    writer_free(&label);
}

void print_heap_file(const BenchTree *tree, uint32_t amount, Writer *out) {
    write_text(out, "JOB \"bench +RTS -hc\"\nDATE \"Mon Mar  2 10:15 2026\"\n"
                    "SAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n");
    Random random = {6};
    for (uint32_t census = 1; census <= amount + 1; census++) {
        write_format(out, "BEGIN_SAMPLE %u.%u00000\n", census / 10, census % 10);
        for (uint32_t i = 0; census <= amount && i < band_count(tree); i++) {
            Band band = band_at(tree, census, i, &random);
            write_label(out, tree, band.row);
            write_integer(out, band.bytes);
            write_byte(out, '\n');
        }
        write_format(out, "END_SAMPLE %u.%u00000\n", census / 10, census % 10);
    }
}

typedef struct {
    Writer payload, block;
    Writer *out;
} Events;

/* Of the payload that was just written. */
static void add_event(Events *events, uint64_t tag, uint64_t time) {
    open_event(&events->block, tag, time);
    if (tag != BEGIN)
        write_big_endian(&events->block, events->payload.size, 2);
    write_slice(&events->block, writer_contents(&events->payload));
    events->payload.size = 0;
    if (events->block.size > BLOCK_SIZE)
        flush_block(&events->block, GLOBAL, time, events->out);
}

static Events open_log(uint64_t breakdown, Writer *out) {
    static const uint64_t variable[] = {SETTINGS, CENTRE, STACK, LABELLED, INFO_TABLE};
    write_text(out, "hdrbhetb");
    write_event_type(out, BLOCK, 14);
    write_event_type(out, BEGIN, 8);
    for (size_t i = 0; i < COUNT_OF(variable); i++)
        write_event_type(out, variable[i], VARIABLE);
    write_text(out, "hetehdredatb");
    Events events = {.out = out};
    write_repeated(&events.payload, 0, 9);
    write_big_endian(&events.payload, breakdown, 4);
    write_repeated(&events.payload, 0, 7);
    add_event(&events, SETTINGS, 0);
    return events;
}

static void write_stack(Writer *payload, const BenchTree *tree, uint32_t row) {
    write_big_endian(payload, tree->rows[row].depth, 1);
    for (; row; row = tree->rows[row].parent)
        write_big_endian(payload, tree->rows[row].centre + 1, 4);
}

static void finish_log(Events *events, const BenchTree *tree, uint32_t amount, uint64_t tag) {
    Random random = {6};
    for (uint32_t census = 1; census <= amount; census++) {
        uint64_t time = (uint64_t)census * PERIOD;
        write_big_endian(&events->payload, 0, 8);
        add_event(events, BEGIN, time);
        for (uint32_t i = 0; i < band_count(tree); i++) {
            Band band = band_at(tree, census, i, &random);
            write_byte(&events->payload, 0);
            write_big_endian(&events->payload, band.bytes, 8);
            if (tag == STACK)
                write_stack(&events->payload, tree, band.row);
            else
                write_format(&events->payload, "0x%x%c", band.row, 0);
            add_event(events, tag, time);
        }
    }
    flush_block(&events->block, GLOBAL, (uint64_t)amount * PERIOD, events->out);
    write_big_endian(events->out, 0xFFFF, 2);
    writer_free(&events->payload);
    writer_free(&events->block);
}

void print_censuses(const BenchTree *tree, uint32_t amount, Writer *out) {
    Events events = open_log(BY_COST_CENTRE, out);
    for (uint32_t centre = 0; centre < tree->centres; centre++) {
        CentreNames names = bench_centre_names(centre);
        write_big_endian(&events.payload, centre + 1, 4);
        write_format(&events.payload, "%s%c%s%c%s%c%c", names.label, 0, names.module, 0,
                     names.source, 0, 0);
        add_event(&events, CENTRE, 0);
    }
    finish_log(&events, tree, amount, STACK);
}

void print_info_tables(const BenchTree *tree, uint32_t amount, Writer *out) {
    Events events = open_log(BY_INFO_TABLE, out);
    for (uint32_t row = 1; row < tree->count; row++) {
        CentreNames names = bench_centre_names(tree->rows[row].centre);
        write_big_endian(&events.payload, row, 8);
        write_format(&events.payload, "sat_s%x_info%c%u%cMap Text [Int]%c%s%c%s%c%s%c", row, 0,
                     1 + row % 22, 0, 0, names.label, 0, names.module, 0, names.source, 0);
        add_event(&events, INFO_TABLE, 0);
    }
    finish_log(&events, tree, amount, LABELLED);
}
