/* A file's bytes or lines through one window, as io/source.h gives them. Slices into the window
 * last until the next call that reads, and have the margins that base/scan.h needs. */
#pragma once

#include "base/log.h"
#include "base/scan.h"
#include "base/writer.h"
#include "io/blocks.h"

enum { MAX_LINE_SIZE = 16 << 20, HEAD_SIZE = 64 << 10 };

#define NUL_DAMAGE "there are NUL bytes here, so the file is damaged or is not text"

/* Told of each refill, where `size` is 0 if it is not known, and with no name at the close. */
typedef struct {
    void (*report)(void *context, const char *name, uint64_t done, uint64_t size);
    void *context;
} Progress;

typedef struct {
    const char *name; /* for messages */
    Log *log;
    Progress progress;
    bool forgives_damage; /* damage is a warning, and sets `is_partial` */

    Blocks *blocks;
    uint64_t file_size;
    Writer joined;    /* holds the window while it spans several blocks */
    char *start;      /* of the window */
    char *next, *end; /* the bytes that are read but not yet taken */
    uint64_t filled;  /* how many have been read in all */
    uint64_t line;    /* the number of the latest line */
    bool at_end;      /* nothing follows `end`. If reading failed, the log has the error */
    bool is_partial;
    bool has_cr_line_ends, has_hole;
} Input;

/* What messages call the input at this path. */
static inline const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* Opens a path, or standard input for "-". Close the input even if this fails. */
bool input_open(Input *input, const char *path, Log *log);
void input_close(Input *input);

/* Reads this file from here on, and takes over the descriptor. It suits an open input, or one that
 * has only a name and a log. */
bool input_attach(Input *input, int file);

/* Passes over a byte order mark, and peeks at HEAD_SIZE bytes. If they are text whose lines end in
 * CR alone, every CR is read as LF from here on. */
Slice input_begin(Input *input);

/* What the window still holds of the bytes that were taken, and all that are not. */
Slice input_window(const Input *input);

/* Reads more into the window, which grows if it is full. False at the end. */
bool input_refill(Input *input);

/* All the bytes in the window, which are at least `size` unless the input ends sooner. */
static inline Slice input_peek(Input *input, size_t size) {
    while ((size_t)(input->end - input->next) < size && input_refill(input)) {
    }
    return slice_between(input->next, input->end);
}

/* Takes bytes that input_peek has shown. */
static inline void input_skip(Input *input, size_t size) {
    input->next += size;
}

/* How many bytes have been taken. */
static inline uint64_t input_offset(const Input *input) {
    return input->filled - (uint64_t)(input->end - input->next);
}

static inline Place input_place(const Input *input) {
    return (Place){input->name, input->line};
}

/* Where the next line ends, if it holds a NUL or is not yet whole. NULL if there is none. */
char *input_await_line_end(Input *input);

static inline Slice line_before(const char *start, const char *stop) {
    while (stop > start && stop[-1] == '\r')
        stop--;
    return slice_between(start, stop);
}

/* Takes the next line, without its LF or CRLF. False at the end, and after a failure. */
static inline bool input_line(Input *input, Slice *line) {
    char *stop = strchr(input->next, '\n'); /* a NUL stops it, in the text or after the window */
    if (!stop)
        stop = input_await_line_end(input);
    if (!stop)
        return false;
    *line = line_before(input->next, stop);
    input->next = stop + (stop < input->end);
    input->line++;
    return true;
}

/* Shows the line at `start`, in the window, and returns where the next starts. Nothing is read or
 * taken, so several can be held at once. NULL if it takes input_line to find its end. */
static inline char *input_look_ahead(char *start, Slice *line) {
    uint64_t ends = scan_matches(start, '\n') | scan_matches(start, '\0');
    char *stop = ends ? start + __builtin_ctzll(ends) : strchr(start + SCAN_WIDTH, '\n');
    if (!stop || !*stop)
        return NULL;
    *line = line_before(start, stop);
    return stop + 1;
}
