#include "read/timings/passes.h"

#include "read/metrics.h"

#define TYPECHECKER "Renamer/typechecker"

/* GHC only waits while the assembler runs, which takes it 0.2 to 0.6 ms of CPU time. */
enum { BUSY_WAIT_NANOSECONDS = 2000000 };

Passes passes_new(Profile *profile) {
    return (Passes){profile_add_column(profile, &metric_nanoseconds, 0),
                    profile_add_column(profile, &metric_alloc, 0), .in_typechecker = INTERN_ABSENT};
}

/* Template Haskell compiles each splice to byte code, as "expr" or a module such as Ghci1. */
static bool compiles_splice(const PassLine *line) {
    return slice_is(line->subject, "expr") ||
           (slice_starts_with(line->subject, "Ghci") && slice_contains(line->pass, "ByteCode"));
}

static Slice module_of_line(const Passes *passes, const PassLine *line) {
    Slice subject = line->subject;
    if (slice_is(line->pass, "WriteIface"))
        return modules_find_interface(&passes->modules, line);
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
static PassCost take_own_cost(Compilation *module, const PassLine *line, bool is_inner) {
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
                                      : modules_place(&passes->modules, profile,
                                                      module_of_line(passes, line), line);
    bool is_in_typechecker = passes->runs_splice || slice_is(line->pass, "ConsistencyCheck");
    if (is_in_typechecker || slice_is(line->pass, "Parser"))
        passes->in_typechecker = id;
    else if (id == passes->in_typechecker)
        passes->in_typechecker = INTERN_ABSENT;

    Compilation *module = &passes->modules.compilations.items[id];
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

static void report_costliest(Profile *profile, const char *metric_id, const char *superlative) {
    const Column *column = profile_column(profile, metric_id, 0);
    const Trie *trie = &profile->trie;
    uint64_t *totals = trie_totals(trie, column->own);
    NodeId costliest = NODE_ROOT;
    size_t modules = 0;
    bool are_more = false;
    for (NodeId node = (NodeId)trie->count - 1; node > NODE_ROOT; node--) {
        const Frame *frame = &profile->frames.items[trie->nodes[node].frame];
        if (frame->kind != FRAME_MODULE)
            continue;
        modules++;
        are_more |= module_is_mixed(frame);
        if (costliest == NODE_ROOT || totals[node] >= totals[costliest])
            costliest = node;
    }
    uint64_t most = totals[costliest];
    free(totals);
    const Frame *frame = &profile->frames.items[trie->nodes[costliest].frame];
    if (modules > 1 && most && !module_is_mixed(frame))
        profile_finding(profile, column->metric, "%s %s of %s%s modules, with %s of the build",
                        frame->label.data, superlative, are_more ? "at least " : "",
                        number_grouped(modules, 0).text,
                        number_percent(most, column->total, most < column->total / 100).text);
}

void passes_finish(const Passes *passes, Profile *profile) {
    modules_name(&passes->modules, profile);
    report_costliest(profile, METRIC_TIME, "is the slowest");
    report_costliest(profile, METRIC_ALLOC, "allocates the most");
}

void passes_free(Passes *passes) {
    modules_free(&passes->modules);
}
