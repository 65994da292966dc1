/* The root frames that --per-thread gives to the system's threads, whose ids differ in each run. */
#pragma once

#include "model/profile.h"

typedef struct {
    FrameId frame;
    uint64_t id;
    Slice name;    /* the latest that perf gives it; may be empty */
    uint32_t rank; /* among those of that name, by id, which is the order of their starts */
} ThreadRoot;

typedef ARRAY(ThreadRoot) ThreadRoots;

/* The caller frees `items`. */
ThreadRoots thread_roots_find(const Profile *profile);
