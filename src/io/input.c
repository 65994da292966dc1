#include "io/input.h"

#include "base/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Small enough to stay in the processor's cache between being read and being parsed. */
enum { BLOCK_SIZE = 128 * 1024 };

/* Makes the first `size` bytes after the buffer's margin the window, none of them taken. */
static void set_window(Input *input, size_t size) {
    input->start = input->next = input->buffer.data + SCAN_WIDTH;
    input->end = input->start + size;
    input->buffer.size = SCAN_WIDTH + size;
    memset(input->end, 0, SCAN_WIDTH);
}

bool input_attach(Input *input, int file) {
    if (input->source)
        source_close(input->source);
    struct stat status;
    mode_t kind = fstat(file, &status) == 0 ? status.st_mode : 0;
    input->file_size = S_ISREG(kind) ? (uint64_t)status.st_size : 0;
    if (S_ISFIFO(kind)) /* lets the writer run ahead; a refusal costs only speed */
        (void)fcntl(file, F_SETPIPE_SZ, 1 << 20);
    input->source = source_open(file);
    input->filled = input->buffer.size = 0;
    input->at_end = false;
    write_repeated(&input->buffer, '\0', 2 * (size_t)SCAN_WIDTH);
    set_window(input, 0);
    return !S_ISDIR(kind) ||
           LOG_ERROR(input->log, input_place(input),
                     "this is a directory; only --batch DIR takes a directory of profiles");
}

bool input_open(Input *input, const char *path, Log *log) {
    *input = (Input){.name = input_name(path), .log = log};
    int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return LOG_ERROR(log, input_place(input), "cannot open it: %s", strerror(errno));
    return input_attach(input, file);
}

void input_close(Input *input) {
    if (input->progress.report)
        input->progress.report(input->progress.context, NULL, 0, 0);
    if (input->source)
        source_close(input->source);
    writer_free(&input->buffer);
    *input = (Input){0};
}

static void report_damage(Input *input, uint64_t line, const char *damage) {
    Place place = {input->name, line};
    if (input->forgives_damage)
        log_warning(input->log, place, "%s", damage);
    else
        log_record_error(input->log, place, "%s; --keep-going draws what can be read", damage);
    input->is_partial = true;
}

static void explain_end(Input *input, const SourceState *state) {
    if (state->system_error)
        log_record_error(input->log, (Place){input->name, 0}, "cannot read it: %s",
                         strerror(state->system_error));
    else if (state->damage)
        report_damage(input, 0, state->damage);
}

static void end_lines_at_cr(Input *input) {
    input->has_cr_line_ends = true;
    for (char *at = input->next; (at = memchr(at, '\r', (size_t)(input->end - at)));)
        *at = '\n';
}

Slice input_begin(Input *input) {
    static const char byte_order_mark[] = "\uFEFF";
    if (slice_starts_with(input_peek(input, strlen(byte_order_mark)), byte_order_mark))
        input_skip(input, strlen(byte_order_mark));
    Slice head = input_peek(input, HEAD_SIZE);
    if (!slice_contains(head, "\n") && slice_contains(head, "\r") && slice_is_text(head))
        end_lines_at_cr(input);
    return head;
}

Slice input_window(const Input *input) {
    return slice_between(input->start, input->end);
}

bool input_refill(Input *input) {
    if (input->at_end)
        return false;
    size_t unread = (size_t)(input->end - input->next);
    if (input->next != input->start)
        memmove(input->start, input->next, unread);
    input->buffer.size = SCAN_WIDTH + unread;
    char *room = writer_reserve(&input->buffer, BLOCK_SIZE + SCAN_WIDTH);
    size_t size = source_read(input->source, room, BLOCK_SIZE);
    SourceState state = source_state(input->source);
    set_window(input, unread + size);
    input->filled += size;
    input->at_end = state.has_ended;

    if (input->has_cr_line_ends)
        end_lines_at_cr(input);
    if (input->at_end)
        explain_end(input, &state);
    else if (input->progress.report)
        input->progress.report(input->progress.context, input->name,
                               input->file_size ? state.file_offset : input->filled,
                               input->file_size);
    return size > 0;
}

static char *give_up(Input *input) {
    input->next = input->end;
    input->at_end = true;
    return NULL;
}

/* A crash leaves a run of NULs in place of any number of lines, and so joins two halves that do
 * not belong together. They are read as one empty line. */
static char *skip_hole(Input *input) {
    if (!input->has_hole)
        report_damage(input, input->line + 1, NUL_DAMAGE);
    input->has_hole = true;
    if (!input->forgives_damage)
        return give_up(input);
    char *stop = NULL;
    do {
        stop = memchr(input->next, '\n', (size_t)(input->end - input->next));
        input->next = stop ? stop : input->end;
    } while (!stop && input_refill(input));
    return input->next;
}

char *input_await_line_end(Input *input) {
    size_t size = 0;
    do
        size += strcspn(input->next + size, "\n");
    while (input->next + size == input->end && size <= MAX_LINE_SIZE && input_refill(input));
    if (size > MAX_LINE_SIZE) {
        log_record_error(input->log, (Place){input->name, input->line + 1},
                         "the line is longer than the limit of %d MiB", MAX_LINE_SIZE >> 20);
        return give_up(input);
    }
    char *stop = input->next + size;
    if (stop == input->end)
        return size ? stop : NULL;
    return *stop ? stop : skip_hole(input);
}
