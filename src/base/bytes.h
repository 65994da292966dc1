/* Unaligned integers in either byte order. The caller has checked that the bytes are there. */
#pragma once

#include <stdint.h>
#include <string.h>

/* gcc does not always see one load in a sum of shifted bytes. */
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LITTLE(bits, value) (value)
#define BIG(bits, value) __builtin_bswap##bits(value)
#else
#define LITTLE(bits, value) __builtin_bswap##bits(value)
#define BIG(bits, value) (value)
#endif
#define LOAD(bits, at) (*(uint##bits##_t *)memcpy(&(uint##bits##_t){0}, (at), (bits) / 8))

static inline uint8_t byte_at(const char *at) {
    return (uint8_t)*at;
}

static inline uint16_t big_16(const char *at) {
    return BIG(16, LOAD(16, at));
}

static inline uint32_t big_32(const char *at) {
    return BIG(32, LOAD(32, at));
}

static inline uint64_t big_64(const char *at) {
    return BIG(64, LOAD(64, at));
}

static inline uint16_t little_16(const char *at) {
    return LITTLE(16, LOAD(16, at));
}

static inline uint32_t little_32(const char *at) {
    return LITTLE(32, LOAD(32, at));
}

static inline uint64_t little_64(const char *at) {
    return LITTLE(64, LOAD(64, at));
}

static inline void put_little_64(char *at, uint64_t value) {
    value = LITTLE(64, value);
    memcpy(at, &value, sizeof value);
}

#undef LITTLE
#undef BIG
#undef LOAD
