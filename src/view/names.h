/* What each frame is called and whose code it is, worked out once per frame. */
#pragma once

#include "base/log.h"
#include "model/frame.h"

typedef enum { QUALIFY_LIBRARIES, QUALIFY_ALWAYS, QUALIFY_NEVER } Qualify;
typedef enum { SOURCE_NEVER, SOURCE_USER, SOURCE_ALWAYS } ShowSource;

typedef ARRAY(const char *) StringList;

typedef struct {
    StringList user_modules;
    Qualify qualify;
    ShowSource source;
} NameOptions;

typedef enum {
    ORIGIN_OTHER,    /* a library, or unknown */
    ORIGIN_USER,     /* _[j] */
    ORIGIN_SYSTEM,   /* _[k] */
    ORIGIN_CAF,      /* _[i] */
    ORIGIN_WAKER,    /* _[w] */
    ORIGIN_BUILT_IN, /* GHC's own cost centres, and synthetic frames */
    ORIGIN_COUNT
} Origin;

/* Both texts end in NUL. */
typedef struct {
    Slice shown;     /* as the options ask, without an annotation */
    Slice qualified; /* Module.label, whatever the options; the very same slice if it is equal */
    Origin origin;
    /* By its origin, or because its file was found. That depends on where the program is run, so
     * it changes no name or mark. */
    bool is_yours;
} Name;

/* What colours go by: the origin, had -u named every module that was found. */
static inline Origin name_class(const Name *name) {
    return name->is_yours && name->origin != ORIGIN_CAF ? ORIGIN_USER : name->origin;
}

/* Valid while the frames are. */
typedef struct {
    Name *items; /* by frame */
    size_t count;
    const struct Project *project; /* NULL unless the source was looked for */
    Arena storage;
} Names;

Names names_new(const Frames *frames, const NameOptions *options);
void names_free(Names *names);

/* Empty unless the frame is, or may be, of a Haskell module. */
Slice haskell_module(const Frame *frame);

/* Warns of each -u that no frame's module answers to, since it is likely mistyped. */
void names_warn_of_absent_modules(const Frames *frames, const NameOptions *options, Place place,
                                  Log *log);

/* The suffix that folded stacks give such a frame: "_[j]", or "". */
const char *origin_annotation(Origin origin);

/* By frame: its position in the order of shown names. The caller frees the array. */
uint32_t *names_ranks(const Names *names);
