#include "cli/files/side_file.h"

#include "io/input.h"

bool side_file_read(const char *path, EntryReader *read_entry, void *context, Log *log) {
    Input input;
    bool going = input_open(&input, path, log);
    if (going)
        input_begin(&input);
    for (Slice line; going && input_line(&input, &line);)
        going = !slice_trim(line).size || read_entry(context, line, input_place(&input), log);
    input_close(&input);
    return !log_failed(log);
}
