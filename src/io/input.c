#include "io/input.h"

#include "base/scan.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool input_attach(Input *input, int file) {
    if (input->blocks)
        blocks_close(input->blocks);
    struct stat status;
    mode_t kind = fstat(file, &status) == 0 ? status.st_mode : 0;
    input->file_size = S_ISREG(kind) ? (uint64_t)status.st_size : 0;
    if (S_ISFIFO(kind))
        system_widen_pipe(file);
    input->blocks = blocks_open(file, input->file_size > 0);
    input->joined.size = input->filled = 0;
    input->at_end = false;
    input->start = input->next = input->end = writer_reserve(&input->joined, SCAN_WIDTH);
    memset(input->end, 0, SCAN_WIDTH);
    return !S_ISDIR(kind) ||
           LOG_ERROR(
               input->log, input_place(input),
               "this is a directory; only --batch DIR and --trend take a directory of profiles");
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
    if (input->blocks)
        blocks_close(input->blocks);
    writer_free(&input->joined);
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

/* The window moves to the block, with what is unread copied into its margin. */
static void move_window(Input *input, Slice unread, const Block *block) {
    input->start = block->bytes - unread.size;
    input->end = block->bytes + block->size;
    if (unread.size)
        memcpy(input->start, unread.data, unread.size);
    input->joined.size = 0;
}

/* For when more is unread than a margin holds. */
static void join_to_window(Input *input, Slice unread, const Block *block) {
    Writer *joined = &input->joined;
    if (!joined->size) {
        write_repeated(joined, '\0', SCAN_WIDTH);
        write_slice(joined, unread);
    } else if (unread.data != input->start) {
        memmove(input->start, unread.data, unread.size);
        joined->size = SCAN_WIDTH + unread.size;
    }
    write_slice(joined, (Slice){block->bytes, block->size});
    input->end = writer_reserve(joined, SCAN_WIDTH);
    input->start = joined->data + SCAN_WIDTH;
}

bool input_refill(Input *input) {
    if (input->at_end)
        return false;
    Slice unread = slice_between(input->next, input->end);
    Block block = blocks_take(input->blocks);
    if (unread.size + SCAN_WIDTH <= BLOCK_MARGIN)
        move_window(input, unread, &block);
    else
        join_to_window(input, unread, &block);
    input->next = input->start;
    memset(input->start - SCAN_WIDTH, 0, SCAN_WIDTH);
    memset(input->end, 0, SCAN_WIDTH);
    input->filled += block.size;
    input->at_end = block.state.has_ended;

    if (input->has_cr_line_ends)
        end_lines_at_cr(input);
    if (input->at_end)
        explain_end(input, &block.state);
    else if (input->progress.report)
        input->progress.report(input->progress.context, input->name,
                               input->file_size ? block.state.file_offset : input->filled,
                               input->file_size);
    return block.size > 0;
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

static bool starts_a_hole(Input *input, size_t offset) {
    Slice ahead = slice_drop(input_peek(input, offset + 2), offset);
    return ahead.size >= 2 && !ahead.data[0] && !ahead.data[1];
}

/* Up to the line's end, a hole or the end of the input. A lone NUL is only an odd character. */
static size_t measure_line(Input *input) {
    for (size_t size = 0; size <= MAX_LINE_SIZE;) {
        size += strcspn(input->next + size, "\n");
        bool is_at_end = input->next + size == input->end;
        if (is_at_end ? !input_refill(input) : input->next[size] || starts_a_hole(input, size))
            return size;
        size += !is_at_end;
    }
    return SIZE_MAX;
}

char *input_await_line_end(Input *input) {
    size_t size = measure_line(input);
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
