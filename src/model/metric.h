/* A kind of cost, such as time or allocation, and what its stored counts mean. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* The ids that have a meaning of their own. Any other is a name from the input: a perf event's. */
#define METRIC_TIME "time"
#define METRIC_ALLOC "alloc"
#define METRIC_ENTRIES "entries"
#define METRIC_LIVE "live"
#define METRIC_RUNNING "running"
#define METRIC_BLOCKED "blocked"

typedef enum { QUANTITY_COUNT, QUANTITY_TIME, QUANTITY_BYTES } Quantity;

typedef struct {
    const char *id;    /* as in --metric and JSON: "alloc" */
    const char *alias; /* another name that --metric takes, or NULL */
    const char *title; /* for headings: "Allocation" */
    const char *unit;  /* plural: "bytes" */
    Quantity quantity;
    double amount;     /* nanoseconds or bytes per stored count; unused for QUANTITY_COUNT */
    unsigned decimals; /* a stored count is the true one times 10^decimals */
    double factor;     /* multiplies every count shown; 0 means none */
    /* A level, such as the live heap, holds at a moment, so its moments are never added together.
     * Any other metric is a flow. */
    bool is_level;
    bool has_bands; /* its stacks are told apart by their last frames, not by whose code it is */
    bool stands_for_time; /* it answers to METRIC_TIME too, as perf's cycles do */
    bool is_unnamed;      /* the input does not say what it counts, as in folded stacks */
} Metric;

static inline bool metric_is(const Metric *metric, const char *id) {
    return strcmp(metric->id, id) == 0;
}
