/* Unaligned integers in either byte order. The caller has checked that the bytes are there. */
#pragma once

#include <stdint.h>

static inline uint8_t byte_at(const char *at) {
    return (uint8_t)*at;
}

static inline uint16_t big_16(const char *at) {
    return (uint16_t)(byte_at(at) << 8 | byte_at(at + 1));
}

static inline uint32_t big_32(const char *at) {
    return (uint32_t)big_16(at) << 16 | big_16(at + 2);
}

static inline uint64_t big_64(const char *at) {
    return (uint64_t)big_32(at) << 32 | big_32(at + 4);
}

static inline uint16_t little_16(const char *at) {
    return (uint16_t)(byte_at(at + 1) << 8 | byte_at(at));
}

static inline uint32_t little_32(const char *at) {
    return (uint32_t)little_16(at + 2) << 16 | little_16(at);
}

static inline uint64_t little_64(const char *at) {
    return (uint64_t)little_32(at + 4) << 32 | little_32(at);
}
