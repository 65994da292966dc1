/* Steps: the events that say what threads and the collector are doing, in a few bytes each. */
#pragma once

#include "read/activity/vocabulary.h"
#include "read/eventlog/scan.h"

typedef enum __attribute__((packed)) {
    STEP_RUN,   /* subject: a thread */
    STEP_STOP,  /* the same; detail: GHC's status */
    STEP_WAKE,  /* the same */
    STEP_LABEL, /* the same; detail: the label's id */
    STEP_OPEN,  /* subject: a span's id; detail: its NameKind */
    STEP_CLOSE, /* the same */
    STEP_GC_START,
    STEP_GC_END,
    STEP_GENERATION, /* detail: the one that this capability has just collected */
    STEP_SYNC_START, /* of the non-moving collector */
    STEP_SYNC_END,
} StepKind;

typedef struct {
    uint64_t time; /* at most LATEST_STEP */
    uint32_t subject;
    uint16_t detail;
    StepKind kind;
} Step;

typedef ARRAY(Step) Steps;

/* A year, which leaves room for a few flags beside a time. */
#define LATEST_STEP ((UINT64_C(1) << 55) - 1)

typedef enum { NAME_LABEL, NAME_SPAN, NAME_PASS, NAME_KINDS } NameKind;

typedef struct {
    Vocabulary of[NAME_KINDS];
} StepNames;

/* Whether GHC wrote the log as it compiled. */
static inline bool step_names_have_passes(const StepNames *names) {
    return names->of[NAME_PASS].names.keys.count > 0;
}

StepNames step_names_new(void);
void step_names_free(StepNames *names);

/* False if the event is no step. */
bool step_of_event(StepNames *names, const Event *event, Step *step);

/* Adds the steps among the whole events that `bytes` starts with, and returns the size of those. */
size_t steps_decode(Steps *steps, StepNames *names, const EventScan *scan, Slice bytes);
