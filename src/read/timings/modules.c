#include "read/timings/modules.h"

#include "base/number.h"
#include "read/timings/layout.h"
#include "transform/transfer.h"

#define MIXED "several at once"

typedef struct ModuleState {
    uint32_t latest;    /* its compilation */
    uint32_t open;      /* how many owners are still in the front end or the optimiser with it */
    uint32_t announced; /* how many "Compiling" lines still await their Parser */
} ModuleState;

/* The result lasts until the next call. */
static ModuleState *state_of(Modules *modules, Slice name, Slice origin) {
    uint32_t key = intern(&modules->keys, name, origin);
    if (key == modules->state.count) {
        ARRAY_PUSH(modules->state, (ModuleState){(uint32_t)modules->compilations.count});
        ARRAY_PUSH(modules->compilations, (Compilation){modules->keys.keys.items[key].first});
    }
    return &modules->state.items[key];
}

static Slice *component_of(Modules *modules, Slice origin) {
    uint32_t id = intern(&modules->origins, origin, SLICE(""));
    if (id == modules->components.count)
        ARRAY_PUSH(modules->components, modules->origins.keys.items[id].first);
    return &modules->components.items[id];
}

/* Empty unless the path is one of cabal's. */
static Slice owner_of_output(Modules *modules, Slice path) {
    BuildPath parsed;
    return build_path_parse(path, &parsed) && parsed.package.size
               ? component_name(parsed.package, parsed.component, &modules->storage)
               : SLICE("");
}

/* One owner can begin again without having ended: after a boot file, or an error. */
static void begin(Modules *modules, ModuleState *state, Slice owner, bool is_sure) {
    Compilation *latest = &modules->compilations.items[state->latest];
    if (state->open) {
        latest->is_mixed |= !slice_equals(latest->owner, owner);
        state->open += latest->is_mixed;
        return;
    }
    Compilation next = {latest->name, owner, .is_sure = is_sure};
    *state = (ModuleState){(uint32_t)modules->compilations.count, .open = 1};
    ARRAY_PUSH(modules->compilations, next);
}

/* "Main ( app/Main.hs, build/Main.o )", or the name alone. */
static void note_module(Modules *modules, Slice text, Slice origin) {
    Slice name = slice_shift_word(&text);
    Slice files = slice_starts_with(text, "( ") ? slice_drop(text, 2) : SLICE("");
    Slice owner = owner_of_output(modules, files);
    bool is_sure = owner.size;
    Slice source = source_stem(slice_split(&files, ','));
    if (!owner.size && !slice_ends_with(source, "etup")) /* Setup.hs is no component's */
        owner = *component_of(modules, origin);
    ModuleState *state = state_of(modules, name, origin);
    begin(modules, state, owner.size ? owner : arena_copy(&modules->storage, source), is_sure);
    state->announced++;
}

/* "executable 'server' for alpha-0.1...", or "library for alpha-0.1..." */
static void note_component(Modules *modules, Slice text, Slice origin) {
    Slice rest = slice_drop(text, slice_find(text, " for ") + strlen(" for "));
    Slice package = package_without_version(slice_shift_word(&rest));
    slice_split(&text, '\'');
    if (package.size)
        *component_of(modules, origin) =
            component_name(package, slice_split(&text, '\''), &modules->storage);
}

void modules_note_progress(Modules *modules, Slice text) {
    size_t at = slice_find(text, "] Compiling ");
    if (at < text.size)
        note_module(modules, slice_drop(text, at + strlen("] Compiling ")),
                    line_origin(slice_take(text, at)));
    else if ((at = slice_find(text, "Building ")) < text.size)
        note_component(modules, slice_drop(text, at), line_origin(slice_take(text, at)));
}

Slice modules_find_interface(const Modules *modules, const PassLine *line) {
    char dotted[256];
    Slice path = slice_take(line->subject, slice_find_last(line->subject, '.'));
    path = slice_drop(path, path.size > sizeof dotted ? path.size - sizeof dotted : 0);
    for (size_t i = 0; i < path.size; i++)
        dotted[i] = (char)(strchr("/\\", path.data[i]) ? '.' : path.data[i]);
    for (Slice name = {dotted, path.size}; name.size; slice_split(&name, '.')) {
        uint32_t key = intern_find(&modules->keys, name, line->origin);
        if (key != INTERN_ABSENT)
            return modules->keys.keys.items[key].first;
    }
    return SLICE(NO_MODULE);
}

static void confirm_owner(Compilation *compilation, Slice owner) {
    if (!owner.size)
        return;
    compilation->is_mixed |= compilation->is_sure && !slice_equals(compilation->owner, owner);
    compilation->owner = owner;
    compilation->is_sure = true;
}

uint32_t modules_place(Modules *modules, Profile *profile, Slice name, const PassLine *line) {
    ModuleState *state = state_of(modules, name, line->origin);
    if (slice_is(line->pass, "Parser") && state->announced)
        state->announced--;
    else if (slice_is(line->pass, "Parser"))
        begin(modules, state, *component_of(modules, line->origin), false);
    else if (slice_is(line->pass, "CoreTidy") && state->open)
        state->open--;

    Compilation *compilation = &modules->compilations.items[state->latest];
    if (slice_is(line->pass, "WriteIface"))
        confirm_owner(compilation, owner_of_output(modules, line->subject));
    if (!compilation->node) {
        FrameId stand_in = frames_synthetic(&profile->frames, number_plain(state->latest, 0).text);
        compilation->node = trie_child(&profile->trie, NODE_ROOT, stand_in);
    }
    return state->latest;
}

/* Interns each name that has more than one owner. */
static Interner find_clashes(const Modules *modules) {
    Interner clashes = {0};
    Interner names = {0};
    Interner owned = {0};
    for (size_t i = 0; i < modules->compilations.count; i++) {
        const Compilation *one = &modules->compilations.items[i];
        if (!one->node || !one->owner.size)
            continue;
        if (one->is_mixed || (intern_find(&names, one->name, SLICE("")) != INTERN_ABSENT &&
                              intern_find(&owned, one->name, one->owner) == INTERN_ABSENT))
            intern(&clashes, one->name, SLICE(""));
        intern(&names, one->name, SLICE(""));
        intern(&owned, one->name, one->owner);
    }
    interner_free(&names);
    interner_free(&owned);
    return clashes;
}

static Frame frame_of(const Compilation *one, const Interner *clashes, Arena *storage) {
    if (slice_is(one->name, NO_MODULE))
        return (Frame){one->name, .kind = FRAME_SYNTHETIC};
    Slice owner = one->is_mixed ? SLICE(MIXED) : one->owner;
    Slice label = one->name;
    if (owner.size && intern_find(clashes, one->name, SLICE("")) != INTERN_ABSENT)
        label = arena_join(storage, (Slice[]){label, SLICE(" ("), owner, SLICE(")")}, 4);
    return (Frame){label, one->name, .kind = FRAME_MODULE};
}

void modules_name(const Modules *modules, Profile *profile) {
    profile_finish(profile);
    Profile named = profile_new();
    Interner clashes = find_clashes(modules);
    FrameId *map = NEW_ZEROED(FrameId, profile->frames.count);
    for (size_t i = 0; i < modules->compilations.count; i++) {
        const Compilation *one = &modules->compilations.items[i];
        if (!one->node)
            continue;
        Frame frame = frame_of(one, &clashes, &profile->storage);
        map[profile->trie.nodes[one->node].frame] = frames_intern(&named.frames, &frame);
    }
    for (size_t frame = 0; frame < profile->frames.count; frame++)
        if (!map[frame])
            map[frame] = frames_intern(&named.frames, &profile->frames.items[frame]);
    transfer_stacks(&named, profile, map, 0);
    free(map);
    interner_free(&clashes);
    profile_free(profile);
    *profile = named;
}

bool module_is_mixed(const Frame *frame) {
    return slice_ends_with(frame->label, " (" MIXED ")");
}

void modules_free(Modules *modules) {
    free(modules->compilations.items);
    interner_free(&modules->keys);
    free(modules->state.items);
    interner_free(&modules->origins);
    free(modules->components.items);
    arena_free(&modules->storage);
}
