/* The container of a GHC eventlog. */
#pragma once

#include "base/writer.h"

static inline void write_big_endian(Writer *out, uint64_t value, int size) {
    while (size--)
        write_byte(out, (char)(value >> 8 * size));
}

enum { BLOCK = 18, VARIABLE = 0xFFFF, GLOBAL = 0xFFFF, BLOCK_SIZE = 2 << 20 };

static inline void write_event_type(Writer *out, uint64_t tag, uint64_t size) {
    write_slice(out, SLICE("etb\0"));
    write_big_endian(out, tag << 16 | size, 4);
    write_big_endian(out, 0, 8);
    write_slice(out, SLICE("ete\0"));
}

static inline void open_event(Writer *out, uint64_t tag, uint64_t time) {
    write_big_endian(out, tag, 2);
    write_big_endian(out, time, 8);
}

static inline void flush_block(Writer *block, uint64_t capability, uint64_t time, Writer *out) {
    open_event(out, BLOCK, 0);
    write_big_endian(out, block->size + 24, 4);
    write_big_endian(out, time, 8);
    write_big_endian(out, capability, 2);
    write_slice(out, writer_contents(block));
    block->size = 0;
}
