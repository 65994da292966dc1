#include "cli/side_file.h"

#include "read/input.h"

bool side_file_read(const char *path, EntryReader *read_entry, void *context, Log *log) {
    Input input;
    bool going = input_open(&input, path, log);
    for (Slice line; going && input_line(&input, &line);) {
        if (input.line == 1 && slice_starts_with(line, "\uFEFF"))
            line = slice_drop(line, strlen("\uFEFF"));
        going = !slice_trim(line).size || read_entry(context, line, input_place(&input), log);
    }
    input_close(&input);
    return !log_failed(log);
}
