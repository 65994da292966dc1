#include "read/heap/info_tables.h"

#include "base/bytes.h"
#include "read/heap/bands.h"

#include <ctype.h>

/* GHC's closure types. */
enum { LAST_CONSTRUCTOR = 7, LAST_FUNCTION = 14, LAST_THUNK = 22, AP = 24, AP_STACK = 26 };

typedef struct {
    Slice name, type, binding, module, source;
    uint64_t closure_type;
} InfoTable;

bool info_table_address(Slice label, uint64_t *address) {
    enum { MOST_DIGITS = 16 };
    Slice digits = slice_drop(label, 2);
    if (!slice_starts_with(label, "0x") || !digits.size || digits.size > MOST_DIGITS)
        return false;
    *address = 0;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = tolower((unsigned char)digits.data[i]);
        if (!isxdigit(digit))
            return false;
        *address = *address * 16 + (uint64_t)(isdigit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return true;
}

static InfoTable parse_table(Slice fields) {
    InfoTable table = {.name = slice_split(&fields, '\0')};
    number_parse(slice_split(&fields, '\0'), &table.closure_type);
    table.type = slice_split(&fields, '\0');
    table.binding = slice_split(&fields, '\0');
    table.module = slice_split(&fields, '\0');
    table.source = slice_split(&fields, '\0');
    if (slice_is(table.source, ":"))
        table.source.size = 0;
    return table;
}

static bool is_thunk(const InfoTable *table) {
    uint64_t type = table->closure_type;
    return (type > LAST_FUNCTION && type <= LAST_THUNK) || type == AP || type == AP_STACK;
}

static Slice without_suffix(Slice text, Slice suffix) {
    Slice start = slice_take(text, text.size - suffix.size);
    return slice_equals(slice_drop(text, start.size), suffix) ? start : text;
}

static Slice without_last_part(Slice name) {
    return slice_take(name, slice_find_last(name, '_'));
}

/* "Stats_con_info", or "Stats_Some.Module_1_con_info" for one place that builds it. */
static Slice constructor_name(const InfoTable *table) {
    Slice name = without_suffix(table->name, SLICE("_con_info"));
    Slice place = without_last_part(name);
    Slice start = without_suffix(place, table->module);
    return start.size < place.size ? without_suffix(start, SLICE("_")) : name;
}

/* The size of the "_s5ir" that `text` starts with, or 0. GHC numbers its own names so, and
 * differently in every build. */
static size_t unique_size(Slice text, const char *initials) {
    enum { SHORTEST = 4, LONGEST = 7 };
    if (text.size < SHORTEST || text.data[0] != '_' || !strchr(initials, text.data[1]))
        return 0;
    size_t size = 1;
    bool is_word = true;
    for (; size < text.size && isalnum((unsigned char)text.data[size]); size++)
        is_word = is_word && islower((unsigned char)text.data[size]);
    return size >= SHORTEST && size <= LONGEST && (!is_word || size == SHORTEST) ? size : 0;
}

static void write_without_uniques(Writer *out, Slice text, const char *initials) {
    while (text.size) {
        size_t skipped = unique_size(text, initials);
        write_slice(out, slice_take(text, !skipped));
        text = slice_drop(text, skipped ? skipped : 1);
    }
}

/* "record (Stats)", or without a binding "Stats". */
static void describe_constructor(Writer *out, const InfoTable *table) {
    write_format(out, table->binding.size ? "%.*s (%.*s)" : "%.*s%.*s", SLICE_ARGS(table->binding),
                 SLICE_ARGS(constructor_name(table)));
}

/* "record (thunk :: Int)". GHC calls what has no name in the source "sat". */
static void describe_closure(Writer *out, const InfoTable *table) {
    bool is_anonymous = !table->binding.size && slice_starts_with(table->name, "sat_");
    if (table->binding.size)
        write_slice(out, table->binding);
    else if (!is_anonymous)
        write_without_uniques(out, without_suffix(table->name, SLICE("_info")), "sr");
    write_text(out, is_anonymous ? "(anonymous " : " (");
    const char *kind = table->closure_type <= LAST_FUNCTION ? "function" : "closure";
    write_text(out, is_thunk(table) ? "thunk" : kind);
    write_text(out, table->type.size ? " :: " : "");
    write_without_uniques(out, table->type, "a");
    write_byte(out, ')');
}

static HeapBand band_of_table(Profile *profile, const InfoTable *table) {
    NodeId node = band_module(profile, NODE_ROOT, table->module);
    if (table->binding.size)
        node = band_child(profile, node,
                          (Frame){table->binding, table->module, .kind = FRAME_COST_CENTRE});
    Writer label = {0};
    bool is_constructor = table->closure_type && table->closure_type <= LAST_CONSTRUCTOR;
    (is_constructor ? describe_constructor : describe_closure)(&label, table);
    node = band_child(
        profile, node,
        (Frame){writer_contents(&label), table->module, table->source, FRAME_COST_CENTRE});
    writer_free(&label);
    return (HeapBand){node, .is_thunk = is_thunk(table)};
}

static HashIndex index_addresses(const CensusKeeper *keeper, uint64_t *addresses) {
    HashIndex index = {0};
    for (HeapBandId band = 0; band < keeper->heap.bands.count; band++)
        if (info_table_address(keeper->labels.keys.items[band].first, &addresses[band]))
            hash_index_add(&index, hash_pair(addresses[band], 0), band);
    return index;
}

/* Returns whether any band was defined. */
static bool name_defined_bands(CensusKeeper *keeper, Spool *definitions) {
    uint64_t *addresses = NEW_ZEROED(uint64_t, keeper->heap.bands.count);
    HashIndex index = index_addresses(keeper, addresses);
    bool has_names = false;
    uint64_t offset = 0;
    for (Slice payload; spool_next(definitions, &offset, &payload);) {
        uint64_t address = big_64(payload.data);
        HashProbe probe = hash_probe(&index, hash_pair(address, 0));
        for (HeapBandId id; hash_probe_next(&probe, &id);) {
            HeapBand *band = &keeper->heap.bands.items[id];
            if (addresses[id] != address || band->node != NODE_NONE)
                continue;
            InfoTable table = parse_table(slice_drop(payload, sizeof address));
            *band = band_of_table(keeper->recorder->reader->profile, &table);
            has_names = true;
        }
    }
    hash_index_free(&index);
    free(addresses);
    return has_names;
}

/* Beside named bands the others are one. Alone they keep their addresses, which `nm` can name. */
static void gather_unnamed(CensusKeeper *keeper, Slice group_label, bool keeps_addresses) {
    Profile *profile = keeper->recorder->reader->profile;
    for (HeapBandId id = 0; id < keeper->heap.bands.count; id++) {
        HeapBand *band = &keeper->heap.bands.items[id];
        if (band->node != NODE_NONE)
            continue;
        band->node = band_group(profile, NODE_ROOT, group_label);
        if (keeps_addresses)
            band->node =
                band_child(profile, band->node, (Frame){keeper->labels.keys.items[id].first});
    }
}

bool info_tables_resolve(CensusKeeper *keeper, Spool *definitions) {
    Reader *reader = keeper->recorder->reader;
    Place place = {reader->input->name, 0};
    bool has_names = definitions && name_defined_bands(keeper, definitions);
    if (definitions && !spool_check(definitions, place, reader->log))
        return false;
    gather_unnamed(keeper,
                   definitions ? SLICE("(unnamed: built without -finfo-table-map)")
                               : SLICE("(unnamed: draw the eventlog of +RTS -hi -l)"),
                   !has_names);
    if (!has_names && keeper->heap.bands.count)
        log_warning(reader->log, place, "its bands are addresses without names; %s",
                    definitions ? "build with `-finfo-table-map -fdistinct-constructor-tables`"
                                : "run with `+RTS -hi -l`, and draw the eventlog");
    return true;
}
