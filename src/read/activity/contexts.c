#include "read/activity/contexts.h"

#include "read/activity/labels.h"
#include "read/timings/passes.h"

/* What a context adds to its parent is one of these and an id, packed as a link. */
typedef enum {
    LINK_LABEL = NAME_LABEL,
    LINK_SPAN = NAME_SPAN,
    LINK_PASS = NAME_PASS,
    LINK_MODULE, /* shows nothing, but remembers the module between two of its passes */
    LINK_REASON,
    LINK_UNKNOWN_THREAD,
} LinkKind;

enum { LINK_KINDS = 8 };

typedef uint32_t Link;

static inline Link link_of(LinkKind kind, uint32_t id) {
    return id * LINK_KINDS + kind;
}

static inline LinkKind kind_at(const Contexts *contexts, ContextId id) {
    return contexts->all.items[id].link % LINK_KINDS;
}

Contexts contexts_new(Profile *profile, StepNames *names) {
    Contexts contexts = {profile, names};
    ARRAY_PUSH(contexts.all, (Context){.span = FRAME_NONE, .module = FRAME_NONE});
    return contexts;
}

void contexts_free(Contexts *contexts) {
    hash_index_free(&contexts->index);
    free(contexts->all.items);
}

static FrameId add_frame(Contexts *contexts, Context *context, Frame frame) {
    FrameId id = frames_intern(&contexts->profile->frames, &frame);
    context->node = trie_child(&contexts->profile->trie, context->node, id);
    return id;
}

static void add_label(Contexts *contexts, Context *context, uint32_t id) {
    Slice label = id == LABEL_NONE ? SLICE("(unlabelled threads)")
                                   : vocabulary_text(&contexts->names->of[NAME_LABEL], id);
    if (slice_starts_with(label, "IOManager on cap "))
        context->wakes_after = REASON_IO_MANAGER;
    else if (slice_is(label, "TimerManager"))
        context->wakes_after = REASON_TIMER_MANAGER;
    context->is_runtime = context->wakes_after || slice_is(label, "weak finalizer thread");
    bool is_programs = id != LABEL_NONE && !context->is_runtime;
    add_frame(contexts, context,
              (Frame){label, .kind = is_programs ? FRAME_SPAN : FRAME_SYNTHETIC});
}

static bool is_module_name(Slice name) {
    return name.size && (is_upper(name.data[0]) || name.data[0] & 0x80) &&
           !slice_contains(name, "/") && !slice_contains(name, "\\") &&
           !slice_contains(name, ".hi") && !slice_contains(name, "_hi");
}

/* A pass is `Simplifier [Main]`, `WriteIface [dist/Main.hi]` or `systool:as`. */
static void add_pass(Contexts *contexts, Context *context, Slice pass) {
    Profile *profile = contexts->profile;
    size_t bracket = slice_ends_with(pass, "]") ? slice_find_last(pass, '[') : pass.size;
    Slice subject = slice_drop(slice_take(pass, pass.size - 1), bracket + 1);
    pass = bracket ? slice_trim_end(slice_take(pass, bracket)) : pass;
    bool is_inner = context->is_in_pass && !contexts->is_flat;
    Slice stage = is_inner ? profile->frames.items[context->span].module : pass_stage(pass);
    if (!is_inner) {
        if (is_module_name(subject))
            context->module =
                frames_intern(&profile->frames, &(Frame){subject, subject, .kind = FRAME_MODULE});
        bool has_module =
            context->module != FRAME_NONE && (subject.size || slice_is(pass, "systool:as"));
        context->node =
            has_module ? trie_child(&profile->trie, NODE_ROOT, context->module) : NODE_ROOT;
    }
    context->is_in_pass = true;
    context->span = add_frame(contexts, context, (Frame){pass, stage});
}

static Context describe(Contexts *contexts, ContextId parent, LinkKind kind, uint32_t id) {
    Context context = contexts->all.items[parent];
    context.parent = parent;
    context.link = link_of(kind, id);
    context.depth++;
    if (kind == LINK_LABEL) {
        add_label(contexts, &context, id);
    } else if (kind == LINK_SPAN) {
        if (contexts->is_flat || kind_at(contexts, parent) == LINK_UNKNOWN_THREAD)
            context.node = NODE_ROOT;
        Slice name = vocabulary_text(&contexts->names->of[kind], id);
        context.span = add_frame(contexts, &context, (Frame){name, .kind = FRAME_SPAN});
    } else if (kind == LINK_PASS) {
        add_pass(contexts, &context, vocabulary_text(&contexts->names->of[kind], id));
    } else if (kind == LINK_MODULE) {
        context.module = id;
    } else if (kind == LINK_REASON) {
        context.reason = (uint8_t)id;
        add_frame(contexts, &context,
                  (Frame){slice_of(reason_texts[id].label), .kind = FRAME_SYNTHETIC});
    } else {
        add_frame(contexts, &context, (Frame){SLICE("(running or idle)"), .kind = FRAME_SYNTHETIC});
    }
    return context;
}

static inline ContextId find(const Contexts *contexts, ContextId parent, Link link) {
    HashProbe probe = hash_probe(&contexts->index, hash_pair(parent, link));
    for (ContextId id; hash_probe_next(&probe, &id);)
        if (contexts->all.items[id].parent == parent && contexts->all.items[id].link == link)
            return id;
    return CONTEXT_NONE;
}

static ContextId add(Contexts *contexts, ContextId parent, Link link) {
    ContextId id = (ContextId)contexts->all.count;
    Context context = describe(contexts, parent, link % LINK_KINDS, link / LINK_KINDS);
    ARRAY_PUSH(contexts->all, context);
    hash_index_add(&contexts->index, hash_pair(parent, link), id);
    return id;
}

static inline ContextId follow(Contexts *contexts, ContextId from, Link link) {
    ContextId id = find(contexts, from, link);
    return id == CONTEXT_NONE ? add(contexts, from, link) : id;
}

ContextId contexts_thread(Contexts *contexts, uint16_t label) {
    return follow(contexts, CONTEXT_NONE, link_of(LINK_LABEL, label));
}

ContextId contexts_unknown_thread(Contexts *contexts) {
    return follow(contexts, CONTEXT_NONE, link_of(LINK_UNKNOWN_THREAD, 0));
}

ContextId contexts_waiting(Contexts *contexts, ContextId from, Reason reason) {
    return follow(contexts, from, link_of(LINK_REASON, reason));
}

static ContextId open_span(Contexts *contexts, ContextId from, Link link) {
    ContextId id = find(contexts, from, link);
    if (id != CONTEXT_NONE)
        return id;
    if (contexts->all.items[from].depth <= DEEPEST_CONTEXT && contexts->all.count < MOST_CONTEXTS)
        return add(contexts, from, link);
    contexts->is_cut = true;
    return from;
}

/* The spans that lie between a context and one of its ancestors, opened again from `base`. */
static ContextId reopen(Contexts *contexts, ContextId from, ContextId ancestor, ContextId base) {
    Link links[UINT8_MAX];
    size_t count = 0;
    for (; from != ancestor; from = contexts->all.items[from].parent)
        links[count++] = contexts->all.items[from].link;
    while (count)
        base = open_span(contexts, base, links[--count]);
    return base;
}

/* The context around a span. After a module's pass, it remembers that module. */
static ContextId outside(Contexts *contexts, ContextId span) {
    ContextId parent = contexts->all.items[span].parent;
    FrameId module = contexts->all.items[span].module;
    if (module == contexts->all.items[parent].module)
        return parent;
    if (kind_at(contexts, parent) == LINK_MODULE)
        parent = contexts->all.items[parent].parent;
    return module == FRAME_NONE ? parent
                                : open_span(contexts, parent, link_of(LINK_MODULE, module));
}

static ContextId close_span(Contexts *contexts, ContextId from, Link link) {
    ContextId span = from;
    while (span != CONTEXT_NONE && contexts->all.items[span].link != link)
        span = contexts->all.items[span].parent;
    if (span == CONTEXT_NONE)
        return from;
    ContextId base = outside(contexts, span);
    return span == from ? base : reopen(contexts, from, span, base);
}

static ContextId relabel(Contexts *contexts, ContextId from, uint16_t label) {
    ContextId thread = from;
    while (contexts->all.items[thread].parent != CONTEXT_NONE)
        thread = contexts->all.items[thread].parent;
    return reopen(contexts, from, thread, contexts_thread(contexts, label));
}

ContextId contexts_after(Contexts *contexts, ContextId from, Step step) {
    if (step.kind == STEP_LABEL)
        return relabel(contexts, from, step.detail);
    Link link = link_of(step.detail, step.subject);
    return step.kind == STEP_OPEN ? open_span(contexts, from, link)
                                  : close_span(contexts, from, link);
}
