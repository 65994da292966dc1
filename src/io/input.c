#include "io/input.h"

#include "base/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

bool input_open(Input *input, const char *path, Log *log) {
    bool is_standard_input = strcmp(path, "-") == 0;
    *input = (Input){.name = input_name(path), .log = log};
    input->start = input->next = input->end = writer_reserve(&input->joined, 0);
    int file = is_standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return LOG_ERROR(log, input_place(input), "cannot open it: %s", strerror(errno));
    struct stat status;
    mode_t kind = fstat(file, &status) == 0 ? status.st_mode : 0;
    if (S_ISREG(kind))
        input->file_size = (uint64_t)status.st_size;
    if (S_ISFIFO(kind)) /* lets the writer run ahead; a refusal costs only speed */
        (void)fcntl(file, F_SETPIPE_SZ, 1 << 20);
    input->blocks = blocks_open(file, input->file_size > 0);
    return !S_ISDIR(kind) ||
           LOG_ERROR(log, input_place(input),
                     "this is a directory; only --batch DIR takes a directory of profiles");
}

void input_close(Input *input) {
    if (input->progress.report)
        input->progress.report(input->progress.context, NULL, 0, 0);
    if (input->blocks)
        blocks_close(input->blocks);
    writer_free(&input->joined);
    *input = (Input){0};
}

static void explain_end(Input *input, const Block *last) {
    int status = last->zlib_status;
    Place place = {input->name, 0};
    const char *damage = status == Z_BUF_ERROR ? "is cut short" : "is corrupt";
    if (status == Z_MEM_ERROR)
        memory_exhausted();
    else if (status == Z_ERRNO)
        log_record_error(input->log, place, "cannot read it: %s", strerror(last->system_error));
    else if (status != Z_OK && !input->forgives_damage)
        log_record_error(input->log, place,
                         "the gzip data %s; --keep-going draws the part before that", damage);
    else if (status != Z_OK)
        log_warning(input->log, place, "the gzip data %s", damage);
    input->is_partial = status != Z_OK;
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
    input->at_end = block.is_last;

    if (input->has_cr_line_ends)
        end_lines_at_cr(input);
    if (block.is_last)
        explain_end(input, &block);
    else if (input->progress.report)
        input->progress.report(input->progress.context, input->name,
                               input->file_size ? block.file_offset : input->filled,
                               input->file_size);
    return block.size > 0;
}

char *input_await_line_end(Input *input) {
    char *stop = NULL;
    size_t searched = (size_t)(input->end - input->next);
    while (!stop && searched <= MAX_LINE_SIZE && input_refill(input)) {
        stop = memchr(input->next + searched, '\n', (size_t)(input->end - input->next) - searched);
        searched = (size_t)((stop ? stop : input->end) - input->next);
    }
    if (searched > MAX_LINE_SIZE) {
        log_record_error(input->log, (Place){input->name, input->line + 1},
                         "the line is longer than the limit of %d MiB", MAX_LINE_SIZE >> 20);
        input->next = input->end;
        input->at_end = true;
        return NULL;
    }
    return stop || !searched ? stop : input->end;
}
