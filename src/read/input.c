#include "read/input.h"

#include "base/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Small enough to stay in the processor's cache between being filled and being parsed. */
enum { WINDOW_SIZE = 128 * 1024 };

static void resize_window(Input *input, size_t capacity) {
    size_t unread = (size_t)(input->end - input->next);
    char *buffer = NEW_ARRAY(char, SCAN_WIDTH + capacity + SCAN_WIDTH);
    memset(buffer, 0, SCAN_WIDTH);
    if (unread)
        memcpy(buffer + SCAN_WIDTH, input->next, unread);
    free(input->buffer);
    input->buffer = buffer;
    input->capacity = capacity;
    input->next = buffer + SCAN_WIDTH;
    input->end = input->next + unread;
}

bool input_open(Input *input, const char *path, Log *log) {
    bool is_standard_input = strcmp(path, "-") == 0;
    *input = (Input){.name = input_name(path), .log = log};
    int file = is_standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return LOG_ERROR(log, input_place(input), "cannot open it: %s", strerror(errno));
    struct stat status;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        input->file_size = (uint64_t)status.st_size;
    input->file = gzdopen(file, "rb");
    if (!input->file)
        memory_exhausted();
    resize_window(input, WINDOW_SIZE);
    return true;
}

void input_close(Input *input) {
    if (input->progress.report)
        input->progress.report(input->progress.context, NULL, 0, 0);
    if (input->file)
        gzclose(input->file);
    free(input->buffer);
    *input = (Input){0};
}

static void explain_end(Input *input) {
    int system_error = errno;
    int status = Z_OK;
    gzerror(input->file, &status);
    Place place = {input->name, 0};
    const char *damage = status == Z_BUF_ERROR ? "is cut short" : "is corrupt";
    if (status == Z_MEM_ERROR)
        memory_exhausted();
    else if (status == Z_ERRNO)
        log_record_error(input->log, place, "cannot read it: %s", strerror(system_error));
    else if (status != Z_OK && !input->forgives_damage)
        log_record_error(input->log, place,
                         "the gzip data %s; --keep-going draws the part before that", damage);
    else if (status != Z_OK)
        log_warning(input->log, place, "the gzip data %s", damage);
    input->is_partial = status != Z_OK;
}

void input_skip_byte_order_mark(Input *input) {
    static const char mark[] = "\uFEFF";
    if (slice_starts_with(input_peek(input, strlen(mark)), mark))
        input_skip(input, strlen(mark));
}

void input_end_lines_at_cr(Input *input) {
    input->has_cr_line_ends = true;
    for (char *at = input->next; (at = memchr(at, '\r', (size_t)(input->end - at)));)
        *at = '\n';
}

Slice input_window(const Input *input) {
    return slice_between(input->buffer + SCAN_WIDTH, input->end);
}

bool input_refill(Input *input) {
    if (input->at_end)
        return false;
    size_t unread = (size_t)(input->end - input->next);
    if (unread > input->capacity / 2)
        resize_window(input, input->capacity * 2);
    input->next = memmove(input->buffer + SCAN_WIDTH, input->next, unread);

    int room = (int)(input->capacity - unread);
    int got = gzread(input->file, input->next + unread, (unsigned)room);
    size_t added = got > 0 ? (size_t)got : 0;
    input->at_end = got < room;
    if (input->at_end)
        explain_end(input);
    input->filled += added;
    input->end = input->next + unread + added;
    memset(input->end, 0, SCAN_WIDTH);
    if (input->has_cr_line_ends)
        input_end_lines_at_cr(input);

    if (input->progress.report && !input->at_end)
        input->progress.report(input->progress.context, input->name,
                               input->file_size ? (uint64_t)gzoffset(input->file) : input->filled,
                               input->file_size);
    return added > 0;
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
