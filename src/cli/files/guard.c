#include "cli/files/guard.h"

#include "cli/files/destination.h"
#include "cli/files/palette_map.h"
#include "cli/option_table.h"
#include "cli/outputs.h"
#include "read/foreign.h"
#include "read/formats.h"
#include "read/timings/timings.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

Guard guard_new(const Options *options) {
    Guard guard = {0};
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].kind == OPTION_INPUT_PATH)
            guard_add_input(&guard, *(const char *const *)option_field(options, &option_table[i]));
    guard_add_input(&guard, options->keeps_palette ? PALETTE_MAP : NULL);
    return guard;
}

void guard_free(Guard *guard) {
    file_set_free(&guard->inputs);
}

void guard_add_input(Guard *guard, const char *path) {
    struct stat file;
    if (path && (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(path, &file)) == 0)
        file_set_add(&guard->inputs, &file);
}

bool guard_has_input(const Guard *guard, const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && (S_ISREG(file.st_mode) || S_ISDIR(file.st_mode)) &&
           file_set_has(&guard->inputs, &file);
}

/* Whether writing there would lose anything. Pipes and devices must not even be looked into. */
static bool would_replace_content(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0 &&
           !destination_is_standard_output(path);
}

/* The first bytes as they are stored, and none if the file cannot be read. */
static Slice read_start(const char *path, char *buffer, size_t size) {
    FILE *file = fopen(path, "rb");
    Slice start = {buffer, file ? fread(buffer, 1, size, file) : 0};
    if (file)
        fclose(file);
    return start;
}

static bool is_picture(Slice start) {
    return slice_starts_with(start, "<?xml ") || slice_starts_with(start, "<svg ") ||
           slice_starts_with(start, "<!DOCTYPE ") || slice_starts_with(start, "\x89PNG") ||
           slice_starts_with(start, "%PDF-");
}

static bool has_json_key(Slice head, const char *quoted) {
    Slice rest = slice_drop(head, slice_find(head, quoted) + strlen(quoted));
    return slice_starts_with(slice_trim_start(rest), ":");
}

/* Any JSON passes for a report until it is read, and so would our own. */
static bool bears_mark_of(const Format *format, Slice head) {
    if (format == &json_format)
        return has_json_key(head, "\"cost_centres\"") || has_json_key(head, "\"total_ticks\"");
    return format != &folded_format && format != &diff_format && format->detect(head);
}

/* Marks are enough, since a damaged recording is still worth keeping. */
static bool bears_a_mark(const char *path) {
    Log log = {0};
    Input input;
    Slice head = input_open(&input, path, &log) ? input_begin(&input) : SLICE("");
    bool is_marked = foreign_file_advice(head);
    for (size_t i = 0; head.size && !is_marked && format_at(i); i++)
        is_marked = bears_mark_of(format_at(i), head);
    is_marked = is_marked || (head.size && timings_lie_ahead(&input));
    input_close(&input);
    log_free(&log);
    return is_marked;
}

static bool has_a_call(const Trie *trie) {
    for (size_t node = 1; node < trie->count; node++)
        if (trie->nodes[node].parent != NODE_ROOT)
            return true;
    return false;
}

/* A report of ours may have lines that end in a number, but among others, and with no `;`. */
static bool reads_as_folded(const char *path) {
    Log log = {0};
    Profile profile = profile_new();
    bool is_folded = read_profile(&profile, path, &(ReadOptions){.format = &folded_format}, &log) &&
                     (!log.warnings.count || has_a_call(&profile.trie));
    profile_free(&profile);
    log_free(&log);
    return is_folded;
}

/* Nothing that we write is compressed. Folded stacks may be our own, so they yield to their like.
 */
static bool holds_recording(const char *path, const Output *output) {
    char buffer[512];
    Slice start = read_start(path, buffer, sizeof buffer);
    if (is_picture(start) || slice_contains(start, "\n" SOURCE_LEGEND))
        return false;
    return slice_starts_with(start, "\x1f\x8b") || bears_a_mark(path) ||
           (output->report != report_folded && reads_as_folded(path));
}

const char *guard_objection(const Guard *guard, const char *path, const Output *output) {
    if (guard_has_input(guard, path))
        return "an input";
    return would_replace_content(path) && holds_recording(path, output) ? "a recording" : NULL;
}

const char *guard_objection_to_index(const Guard *guard, const char *path) {
    if (guard_has_input(guard, path))
        return "an input";
    char buffer[1024];
    bool is_foreign = would_replace_content(path) &&
                      !slice_contains(read_start(path, buffer, sizeof buffer),
                                      "<meta name=\"generator\" content=\"ghcflame\">");
    return is_foreign ? "a file that ghcflame did not write" : NULL;
}
