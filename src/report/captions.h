/* Names that tell functions apart. Where several have one shown name, such as `go`, each gets its
 * place after it: "go [Parse.hs:24]". */
#pragma once

#include "view/subject.h"

/* Valid while the subject is. */
typedef struct {
    Slice *items; /* by frame; not yet escaped */
    Arena storage;
} Captions;

Captions captions_new(const Subject *subject);
void captions_free(Captions *captions);

/* The size of the "Module." that a frame's caption starts with, or 0. */
size_t caption_module_size(Slice caption, const Frame *frame);
