/* The libFuzzer entry point. FUZZ_FORMAT names the reader that it drives. */
#include "fuzz/exercise.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *format = getenv("FUZZ_FORMAT");
    exercise(format ? format : "detect", (Slice){(const char *)data, size});
    return 0;
}
