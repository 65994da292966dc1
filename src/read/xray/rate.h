/* The true rate of the clock that an XRay log counts in. Where Linux does not tell it that rate,
 * XRay writes the processor's highest, which may be a turbo rate. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Both clocks, read at about one moment. */
typedef struct {
    uint64_t ticks, microseconds;
} XrayStamp;

/* Ticks per second, from stamps in order of time. It is `stated` unless they agree on another. */
uint64_t xray_true_rate(const XrayStamp *stamps, size_t count, uint64_t stated);
