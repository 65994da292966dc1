#include "read/timings/passes.h"

#include "read/metrics.h"

#define TYPECHECKER "Renamer/typechecker"
#define NO_MODULE "(no module)"

/* GHC only waits while the assembler runs, which takes it about 0.5 ms of CPU time. */
enum { BUSY_WAIT_NANOSECONDS = 4000000 };

Passes passes_new(Profile *profile) {
    return (Passes){profile_add_column(profile, &metric_nanoseconds, 0),
                    profile_add_column(profile, &metric_alloc, 0), .in_typechecker = INTERN_ABSENT};
}

static uint32_t module_named(Passes *passes, Profile *profile, Slice name) {
    uint32_t id = intern(&passes->names, name, SLICE(""));
    if (id == passes->modules.count) {
        FrameId frame =
            slice_is(name, NO_MODULE)
                ? frames_synthetic(&profile->frames, NO_MODULE)
                : frames_intern(&profile->frames, &(Frame){name, name, .kind = FRAME_MODULE});
        ARRAY_PUSH(passes->modules, (BuiltModule){trie_child(&profile->trie, NODE_ROOT, frame)});
    }
    return id;
}

/* The longest end of a path such as "build/Data/Map.hi" that names a module seen before. */
static Slice module_of_interface(const Passes *passes, Slice path) {
    char dotted[256];
    path = slice_take(path, slice_find_last(path, '.'));
    path = slice_drop(path, path.size > sizeof dotted ? path.size - sizeof dotted : 0);
    for (size_t i = 0; i < path.size; i++)
        dotted[i] = (char)(strchr("/\\", path.data[i]) ? '.' : path.data[i]);
    for (Slice name = {dotted, path.size}; name.size; slice_split(&name, '.')) {
        uint32_t id = intern_find(&passes->names, name, SLICE(""));
        if (id != INTERN_ABSENT)
            return passes->names.keys.items[id].first;
    }
    return SLICE(NO_MODULE);
}

/* Template Haskell compiles each splice to byte code, as "expr" or a module such as Ghci1. */
static bool compiles_splice(const PassLine *line) {
    return slice_is(line->subject, "expr") ||
           (slice_starts_with(line->subject, "Ghci") && slice_contains(line->pass, "ByteCode"));
}

static Slice module_of_line(const Passes *passes, const PassLine *line) {
    Slice subject = line->subject;
    if (slice_is(line->pass, "WriteIface"))
        return module_of_interface(passes, subject);
    bool is_module = subject.size && (is_upper(subject.data[0]) || subject.data[0] & 0x80) &&
                     !slice_contains(subject, "/") && !compiles_splice(line);
    return is_module ? subject : SLICE(NO_MODULE);
}

Slice pass_stage(Slice pass) {
    static const struct {
        const char *start, *stage;
    } stages[] = {
        {"Parser", "Front end"},
        {"Renamer", "Front end"},
        {"Consistency", "Front end"},
        {"Desugar", "Front end"},
        {"CoreTidy", "Code generation"},
        {"CorePrep", "Code generation"},
        {"CoreToStg", "Code generation"},
        {"Stg", "Code generation"},
        {"GHC.Stg", "Code generation"},
        {"ByteCode", "Code generation"},
        {"CodeGen", "Code generation"},
        {"WriteIface", "Code generation"},
        {"systool", "Driver"},
        {"Chasing", "Driver"},
        {"initializing", "Driver"},
    };
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (slice_starts_with(pass, stages[i].start))
            return slice_of(stages[i].stage);
    return SLICE("Optimiser");
}

static NodeId pass_node(Profile *profile, NodeId parent, Slice pass) {
    return trie_child(&profile->trie, parent,
                      frames_intern(&profile->frames, &(Frame){pass, pass_stage(pass)}));
}

static bool is_preprocessor(Slice pass) {
    return slice_starts_with(pass, "systool:") &&
           (slice_ends_with(pass, "pp") || slice_ends_with(pass, "unlit"));
}

static uint64_t less(uint64_t whole, uint64_t part) {
    return whole > part ? whole - part : 0;
}

/* Notes what the line says of the passes around it, and gives the cost that is its own. */
static PassCost take_own_cost(BuiltModule *module, const PassLine *line, bool is_inner) {
    PassCost cost = line->cost;
    if (is_inner) {
        module->inner.bytes += cost.bytes;
        module->inner.nanoseconds += cost.nanoseconds;
        return cost;
    }
    if (slice_is(line->pass, TYPECHECKER) || slice_is(line->pass, "Chasing dependencies"))
        cost = (PassCost){less(cost.bytes, module->inner.bytes),
                          less(cost.nanoseconds, module->inner.nanoseconds)};
    module->inner = (PassCost){0};
    return cost;
}

bool passes_add(Passes *passes, Reader *reader, const PassLine *line) {
    Profile *profile = reader->profile;
    passes->count++;
    if (slice_is(line->pass, "systool:as")) {
        passes->assembler_runs++;
        passes->busy_assembler_runs += line->cost.nanoseconds > BUSY_WAIT_NANOSECONDS;
    }
    passes->runs_splice = passes->in_typechecker != INTERN_ABSENT &&
                          (compiles_splice(line) ||
                           (passes->runs_splice && slice_starts_with(line->pass, "systool:")));
    uint32_t id = passes->runs_splice ? passes->in_typechecker
                                      : module_named(passes, profile, module_of_line(passes, line));
    bool is_in_typechecker = passes->runs_splice || slice_is(line->pass, "ConsistencyCheck");
    if (is_in_typechecker || slice_is(line->pass, "Parser"))
        passes->in_typechecker = id;
    else if (id == passes->in_typechecker)
        passes->in_typechecker = INTERN_ABSENT;

    BuiltModule *module = &passes->modules.items[id];
    NodeId parent =
        is_in_typechecker ? pass_node(profile, module->node, SLICE(TYPECHECKER)) : module->node;
    NodeId node = pass_node(profile, parent, line->pass);
    PassCost cost = take_own_cost(module, line, is_in_typechecker || is_preprocessor(line->pass));
    return reader_add_in_order(reader, passes->time, node, cost.nanoseconds) &&
           reader_add_in_order(reader, passes->alloc, node, cost.bytes);
}

/* GHC prints each module's lines together even under -j, so their order tells nothing. But CPU time
 * that passes while it waits for the assembler is another thread's, or now and then the GC's. */
bool passes_overlap(const Passes *passes) {
    return passes->busy_assembler_runs * 5 > passes->assembler_runs;
}

static void report_costliest(Profile *profile, const Column *column, const char *superlative) {
    const Trie *trie = &profile->trie;
    uint64_t *totals = trie_totals(trie, column->own);
    NodeId costliest = NODE_ROOT;
    size_t modules = 0;
    for (NodeId node = (NodeId)trie->count - 1; node > NODE_ROOT; node--) {
        if (profile->frames.items[trie->nodes[node].frame].kind != FRAME_MODULE)
            continue;
        modules++;
        if (costliest == NODE_ROOT || totals[node] >= totals[costliest])
            costliest = node;
    }
    uint64_t most = totals[costliest];
    free(totals);
    if (modules > 1 && most)
        profile_finding(profile, column->metric, "%s %s of %s modules, with %s of the build",
                        profile->frames.items[trie->nodes[costliest].frame].label.data, superlative,
                        number_grouped(modules, 0).text,
                        number_percent(most, column->total, most < column->total / 100).text);
}

void passes_report_costliest(const Passes *passes, Profile *profile) {
    profile_finish(profile);
    report_costliest(profile, passes->time, "is the slowest");
    report_costliest(profile, passes->alloc, "allocates the most");
}

void passes_free(Passes *passes) {
    interner_free(&passes->names);
    free(passes->modules.items);
}
