#include "read/perf/symbol.h"

#include "read/perf/collector.h"
#include "read/perf/ghc_symbol.h"

#include <ctype.h>

#define UNKNOWN "[unknown]"

static bool is_kernel(Slice name) {
    static const char *const user_regions[] = {UNKNOWN,    "[heap",   "[stack",    "[anon",
                                               "[JIT",     "[vdso",   "[vsyscall", "[vectors",
                                               "[sigpage", "[uprobes"};
    for (size_t i = 0; slice_starts_with(name, "[") && i < COUNT_OF(user_regions); i++)
        if (slice_starts_with(name, user_regions[i]))
            return false;
    return slice_starts_with(name, "[") || slice_starts_with(name, "vmlinux") ||
           slice_ends_with(name, ".ko") || slice_contains(name, ".ko.");
}

static FrameKind kind_of_module(Slice name) {
    if ((slice_starts_with(name, "perf-") && slice_ends_with(name, ".map")) ||
        (slice_starts_with(name, "jitted-") && slice_ends_with(name, ".so")))
        return FRAME_JIT;
    return is_kernel(name) ? FRAME_KERNEL : FRAME_PLAIN;
}

/* The size of a C++ name such as `operator()` or `operator<<` at the start of `text`, or 0. */
static size_t operator_size(Slice text) {
    if (!slice_starts_with(text, "operator"))
        return 0;
    size_t size = strlen("operator");
    if (slice_starts_with(slice_drop(text, size), "()"))
        return size + 2;
    while (size < text.size && strchr("<>=-", text.data[size]))
        size++;
    return size;
}

/* Brackets that are part of the name stay: Go's `pkg.(*T).f`, and those in template arguments. */
static Slice before_arguments(Slice symbol) {
    int depth = 0;
    for (size_t i = 0; i < symbol.size; i++) {
        Slice rest = slice_drop(symbol, i);
        char byte = rest.data[0];
        if (byte >= 'a' && byte <= 'z' && byte != 'o')
            continue;
        if (byte == 'o' && operator_size(rest))
            i += operator_size(rest) - 1;
        else if (byte == '<' || byte == '{' || byte == '[')
            depth++;
        else if (byte == '>' || byte == '}' || byte == ']')
            depth -= depth > 0;
        else if (byte == '(' && i && !depth && symbol.data[i - 1] != '.' &&
                 !slice_starts_with(rest, "(anonymous namespace)"))
            return slice_trim_end(slice_take(symbol, i));
    }
    return symbol;
}

/* For `(int) const::g()`, gives `::g()`: something that is defined inside the function. */
static Slice after_arguments(Slice text) {
    text = slice_trim_start(text);
    size_t size = 0;
    for (size_t depth = 0; size < text.size && (depth || !size); size++)
        depth += (size_t)(text.data[size] == '(') - (text.data[size] == ')');
    while (size < text.size && (islower((unsigned char)text.data[size]) || text.data[size] == ' ' ||
                                text.data[size] == '&'))
        size++;
    text = slice_drop(text, size);
    return slice_starts_with(text, "::") ? text : SLICE("");
}

/* A lambda keeps its own name: `load(int)::{lambda()#1}::operator()()` is not `load`. */
static Slice without_arguments(Slice symbol, Writer *scratch) {
    scratch->size = 0;
    while (symbol.size) {
        Slice name = before_arguments(symbol);
        write_slice(scratch, name);
        symbol = after_arguments(slice_drop(symbol, name.size));
    }
    return writer_contents(scratch);
}

/* The JVM writes a class as `Ljava/util/Map;`. Other tools show it as `java/util/Map:`. */
static Slice tidy_java_name(Slice name, Writer *scratch) {
    size_t slash = slice_find(name, "/");
    Slice package = slice_take(name, slash);
    bool has_prefix = slice_starts_with(name, "L") && slash < name.size &&
                      !slice_contains(package, ":") && !slice_contains(package, " ");
    scratch->size = 0;
    for (size_t i = has_prefix; i < name.size; i++)
        write_byte(scratch, (char)(name.data[i] == ';' ? ':' : name.data[i]));
    return writer_contents(scratch);
}

/* Inlined methods are listed from their host: `host->inner->innermost`. */
static void add_jit_frames(FrameList *list, Frames *frames, Slice symbol, Writer *scratch) {
    size_t first = list->count;
    do {
        size_t arrow = slice_find(symbol, "->");
        Frame frame = {tidy_java_name(before_arguments(slice_take(symbol, arrow)), scratch),
                       .kind = list->count == first ? FRAME_JIT : FRAME_INLINED};
        ARRAY_PUSH(*list, frames_intern(frames, &frame));
        symbol = slice_drop(symbol, arrow + 2);
    } while (symbol.size);
    for (size_t last = list->count - 1; first < last; first++, last--) {
        FrameId outer = list->items[first];
        list->items[first] = list->items[last];
        list->items[last] = outer;
    }
}

static Slice binary_name(Slice module) {
    static const char deleted[] = " (deleted)";
    if (slice_ends_with(module, deleted))
        module.size -= strlen(deleted);
    if (slice_is(module, UNKNOWN) || slice_is(module, "inlined"))
        return SLICE("");
    return slice_starts_with(module, "[") ? module : slice_basename(module);
}

static Slice name_of_unknown(Slice binary, Writer *scratch) {
    if (!binary.size || binary.data[0] == '[')
        return binary.size ? binary : SLICE(UNKNOWN);
    write_byte(scratch, '[');
    write_slice(scratch, binary);
    write_byte(scratch, ']');
    return writer_contents(scratch);
}

void perf_add_frames(FrameList *list, Frames *frames, const PerfLocation *location,
                     PerfSymbols *symbols) {
    Slice binary = binary_name(location->module);
    Frame frame = {.module = binary, .kind = kind_of_module(binary)};
    Writer *scratch = &symbols->scratch;
    scratch->size = 0;
    size_t module_size = ghc_symbol_decode(location->symbol, scratch);
    if (module_size || is_sign_of_ghc_runtime(binary, location->symbol))
        intern(&symbols->ghc_binaries, binary, SLICE(""));
    if (module_size) {
        frame.label = writer_contents(scratch);
        frame.module = slice_take(frame.label, module_size);
        frame.kind = frame.kind == FRAME_PLAIN ? FRAME_HASKELL : frame.kind;
    } else if (!location->symbol.size || slice_is(location->symbol, UNKNOWN)) {
        frame.label = name_of_unknown(binary, scratch);
    } else if (frame.kind == FRAME_JIT) {
        add_jit_frames(list, frames, location->symbol, scratch);
        return;
    } else {
        frame.label = without_arguments(location->symbol, scratch);
    }
    ARRAY_PUSH(*list, frames_intern(frames, &frame));
}

void perf_symbols_free(PerfSymbols *symbols) {
    writer_free(&symbols->scratch);
    interner_free(&symbols->ghc_binaries);
}
