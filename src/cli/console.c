#include "cli/console.h"

#include "base/escape.h"
#include "base/utf8.h"

#include <time.h>
#include <unistd.h>

static const double first_delay = 0.5;
static const double update_interval = 0.1;

/* Keeps the meter on one line, which is all that it can erase. */
enum { NAME_CELLS = 40 };

#define ERASE_LINE "\r\x1b[K"

static void write_message(Writer *out, Slice message) {
    write_text(out, "ghcflame: ");
    write_printable(out, message);
    write_byte(out, '\n');
}

static void print(Writer *out) {
    writer_flush(out);
    writer_free(out);
}

void console_print_log(const Log *log) {
    if (!log->warnings.count && !log_failed(log))
        return;
    Writer out = writer_to_file(STDERR_FILENO);
    for (size_t i = 0; i < log->warnings.count; i++)
        write_message(&out, log->warnings.items[i]);
    if (log_failed(log))
        write_message(&out, log->error);
    print(&out);
}

void console_print_path(const char *path) {
    Writer out = writer_to_file(STDOUT_FILENO);
    write_printable(&out, slice_of(path));
    write_byte(&out, '\n');
    print(&out);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Meter meter_start(void) {
    return (Meter){.next_update = now() + first_delay};
}

static void draw_meter(const char *name, uint64_t done, uint64_t size) {
    Writer out = writer_to_file(STDERR_FILENO);
    write_text(&out, ERASE_LINE);
    if (name) {
        write_text(&out, "ghcflame: reading ");
        write_printable(&out, utf8_take_cells(slice_basename(slice_of(name)), NAME_CELLS));
        write_text(&out, ": ");
        write_numeral(&out, size ? number_percent(done, size, 0) : number_bytes((double)done));
    }
    print(&out);
}

void meter_report(void *meter, const char *name, uint64_t done, uint64_t size) {
    Meter *state = meter;
    if (name ? now() < state->next_update : !state->is_showing)
        return;
    *state = (Meter){now() + update_interval, name != NULL};
    draw_meter(name, done, size);
}

void meter_count_files(Meter *meter, size_t done, size_t count) {
    if (now() < meter->next_update)
        return;
    *meter = (Meter){now() + update_interval, true};
    Writer out = writer_to_file(STDERR_FILENO);
    write_format(&out, ERASE_LINE "ghcflame: files done: %s of %s", number_grouped(done, 0).text,
                 number_grouped(count, 0).text);
    print(&out);
}
