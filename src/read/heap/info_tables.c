#include "read/heap/info_tables.h"

#include "io/bytes.h"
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

/* The "go" of "go_s5ir_info", whose middle differs in every build. */
static Slice closure_name(const InfoTable *table) {
    enum { LONGEST_UNIQUE = 7 };
    Slice name = without_suffix(table->name, SLICE("_info"));
    Slice unique = slice_drop(name, without_last_part(name).size);
    bool has_unique = (slice_starts_with(unique, "_s") || slice_starts_with(unique, "_r")) &&
                      unique.size <= LONGEST_UNIQUE;
    return has_unique ? without_last_part(name) : name;
}

/* "record (Stats)" or "record (thunk :: Int)" */
static Slice describe(const InfoTable *table, Arena *storage) {
    if (table->closure_type && table->closure_type <= LAST_CONSTRUCTOR) {
        Slice name = constructor_name(table);
        return table->binding.size ? arena_format(storage, "%.*s (%.*s)",
                                                  SLICE_ARGS(table->binding), SLICE_ARGS(name))
                                   : name;
    }
    Slice name = table->binding.size ? table->binding : closure_name(table);
    const char *kind = table->closure_type <= LAST_FUNCTION ? "function" : "closure";
    return arena_format(storage, "%.*s (%s%s%.*s)", SLICE_ARGS(name),
                        is_thunk(table) ? "thunk" : kind, table->type.size ? " :: " : "",
                        SLICE_ARGS(table->type));
}

static HeapBand band_of_table(Profile *profile, const InfoTable *table) {
    NodeId node = band_module(profile, NODE_ROOT, table->module);
    if (table->binding.size)
        node = band_child(profile, node,
                          (Frame){table->binding, table->module, .kind = FRAME_COST_CENTRE});
    Frame leaf = {describe(table, &profile->storage), table->module, table->source,
                  FRAME_COST_CENTRE};
    return (HeapBand){band_child(profile, node, leaf), .is_thunk = is_thunk(table)};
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
