/* The user's own code: which frames are theirs, and in which of their files. */
#pragma once

#include "base/intern.h"
#include "model/profile.h"
#include "source/survey.h"
#include "source/text.h"
#include "view/names.h"

typedef struct {
    const char *root;  /* NULL for the current folder */
    const char *url;   /* a template for links, or NULL; see source/link.h */
    bool embeds;       /* the viewer gets the lines near costs */
    bool quotes;       /* some output shows lines, so the files' text is kept */
    bool is_asked_for; /* by some option, so the search is thorough and says if it fails */
    Survey *survey;    /* the root's, which all jobs share */
} ProjectOptions;

typedef uint32_t FileId;
#define FILE_NONE UINT32_MAX

typedef struct {
    Slice path;       /* from the root */
    Slice rival;      /* another file that fits as well and differs from it, or empty */
    bool is_yours;    /* false if it only shares its name with a library's file */
    bool has_changed; /* since the run */
    Text text;        /* empty unless `quotes` */
} SourceFile;

/* Whether figures may stand beside its lines. */
static inline bool source_file_is_sure(const SourceFile *file) {
    return !file->has_changed && !file->rival.size;
}

typedef struct {
    FileId file;
    bool has_line; /* its span is in that file. Otherwise only its module is */
} Location;

typedef ARRAY(Location) Locations;

typedef struct Project {
    ProjectOptions options;
    ARRAY(SourceFile) files;
    Location *locations; /* by frame of the last project_mark */
    bool is_partial;     /* some folders were not searched */

    /* What was found outlasts filters, which number the frames anew. */
    Interner spans, modules; /* the first is of spans with their labels */
    Locations of_span, of_module;
    Arena storage;
} Project;

static inline const char *project_root(const Project *project) {
    return project->options.root ? project->options.root : ".";
}

/* NULL, with an error, only if a root that was given cannot be opened. */
Project *project_find(const Profile *profile, const ProjectOptions *options, Log *log);
void project_free(Project *project);

/* Marks the names that are the user's, and lets them lead to the project. The frames are of the
 * profile that it was found for, or of one that was made from that. */
void project_mark(Project *project, const Frames *frames, Names *names);

/* Says what keeps the options from being met. False if there are no lines to list. */
bool project_explain(const Project *project, const Profile *profile, bool is_listing, Log *log);
