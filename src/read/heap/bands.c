#include "read/heap/bands.h"

#include "read/heap/written_stack.h"

bool band_shift_number(Slice *label, uint64_t *number) {
    Slice rest = slice_drop(*label, 1);
    if (!slice_starts_with(*label, "(") || !number_shift(&rest, number) ||
        !slice_starts_with(rest, ")"))
        return false;
    *label = slice_drop(rest, 1);
    return true;
}

static NodeId plain_child(Profile *profile, NodeId parent, Slice label) {
    return band_child(profile, parent, (Frame){label, .kind = FRAME_PLAIN});
}

/* The "text" of "text-2.1.3-inplace", so that a package stays itself when it is upgraded. */
static Slice package_name(Slice unit) {
    for (Slice rest = unit; rest.size;) {
        Slice part = slice_split(&rest, '-');
        Slice version = part;
        uint64_t number = 0;
        if (part.data > unit.data && number_shift(&version, &number) &&
            (!version.size || version.data[0] == '.'))
            return slice_between(unit.data, part.data - 1);
    }
    return unit;
}

typedef struct {
    Slice package; /* may be empty */
    Frame frame;
} QualifiedName;

/* Takes apart "package:Some.Module.name". False if it has no module. */
static bool parse_qualified(Slice text, QualifiedName *name) {
    Slice after_package = text;
    Slice unit = slice_split(&after_package, ':');
    Slice module = frame_module(&(Frame){after_package});
    if (!module.size) {
        unit.size = 0;
        after_package = text;
        module = frame_module(&(Frame){text});
    }
    *name = (QualifiedName){
        package_name(unit),
        {slice_drop(after_package, module.size + 1), module, .kind = FRAME_COST_CENTRE}};
    return module.size > 0;
}

static NodeId qualified_child(Profile *profile, NodeId parent, const QualifiedName *name) {
    return band_child(profile, band_module(profile, parent, name->frame.module), name->frame);
}

static bool is_thunk_type(Slice word) {
    return slice_starts_with(word, "THUNK") || slice_is(word, "AP") || slice_is(word, "AP_STACK");
}

static const char *group_of_closure_type(Slice word) {
    if (is_thunk_type(word))
        return "thunks";
    if (slice_starts_with(word, "FUN") || slice_is(word, "PAP"))
        return "functions";
    return slice_contains(word, "ARR_") ? "arrays" : "runtime";
}

static HeapBand band_of_closure_type(Profile *profile, Slice label) {
    QualifiedName name;
    if (parse_qualified(label, &name)) {
        NodeId package =
            name.package.size ? band_group(profile, NODE_ROOT, name.package) : NODE_ROOT;
        return (HeapBand){qualified_child(profile, package, &name)};
    }
    NodeId group = band_group(profile, NODE_ROOT, slice_of(group_of_closure_type(label)));
    return (HeapBand){plain_child(profile, group, label), .is_thunk = is_thunk_type(label)};
}

/* A constructor has only its name. A function or thunk is "<package:Some.Module.name>". */
static NodeId node_of_description(Profile *profile, Slice label) {
    QualifiedName name;
    if (slice_starts_with(label, "<") && slice_ends_with(label, ">") &&
        parse_qualified((Slice){label.data + 1, label.size - 2}, &name))
        return qualified_child(profile, NODE_ROOT, &name);
    return plain_child(profile, NODE_ROOT, label);
}

static NodeId node_of_module(Profile *profile, Slice label) {
    Frame built_in;
    return written_built_in(label, &built_in) ? band_child(profile, NODE_ROOT, built_in)
                                              : band_module(profile, NODE_ROOT, label);
}

static Slice explained(Breakdown breakdown, Slice label) {
    static const struct {
        Breakdown breakdown;
        const char *label, *explained;
    } words[] = {
        {BY_TYPE, "*", "* (unknown type)"},
        {BY_BIOGRAPHY, "LAG", "LAG (not yet used)"},
        {BY_BIOGRAPHY, "USE", "USE (in use)"},
        {BY_BIOGRAPHY, "DRAG", "DRAG (past its last use)"},
        {BY_BIOGRAPHY, "VOID", "VOID (never used)"},
        {BY_BIOGRAPHY, "INHERENT_USE", "INHERENT_USE (not tracked)"},
        {BY_RETAINER, "MANY", "MANY (more retainers than +RTS -R)"},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i].breakdown == breakdown && slice_is(label, words[i].label))
            return slice_of(words[i].explained);
    return label;
}

static HeapBand band_of_label(WrittenStacks *stacks, Breakdown breakdown, Slice label) {
    Profile *profile = stacks->profile;
    uint64_t number = 0;
    switch (breakdown) {
    case BY_COST_CENTRE:
        band_shift_number(&label, &number);
        return (HeapBand){written_stack_node(stacks, label), (uint32_t)number};
    case BY_MODULE:
        return (HeapBand){node_of_module(profile, label)};
    case BY_DESCRIPTION:
        return (HeapBand){node_of_description(profile, label)};
    case BY_CLOSURE_TYPE:
        return band_of_closure_type(profile, label);
    case BY_RETAINER: /* a set's number changes from one census to the next */
        band_shift_number(&label, &number);
        break;
    case BY_ERA:
        label = arena_join(&profile->storage, (Slice[]){SLICE("era "), label}, 2);
        break;
    default:
        break;
    }
    return (HeapBand){plain_child(profile, NODE_ROOT, explained(breakdown, label))};
}

void bands_place(Profile *profile, Heap *heap, const Interner *labels) {
    WrittenStacks stacks = {profile};
    for (size_t i = 0; i < heap->bands.count; i++)
        if (heap->bands.items[i].node == NODE_NONE)
            heap->bands.items[i] =
                band_of_label(&stacks, heap->breakdown, labels->keys.items[i].first);
    free(stacks.labels.items);
}
