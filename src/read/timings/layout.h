/* What a path inside a folder of cabal's or stack's says of the build:
 *
 *     PROJECT/PLATFORM/ghc-9.10.3/alpha-0.1/[x/NAME/][noopt/]build/...
 *     PROJECT/.stack-work/dist/PLATFORM/ghc-9.10.3/build/[NAME/NAME-tmp/]... */
#pragma once

#include "base/arena.h"

typedef struct {
    Slice project;   /* the path up to the compiler; for stack, up to ".stack-work" */
    Slice compiler;  /* "ghc-9.10.3" */
    Slice package;   /* without its version; empty for stack */
    Slice component; /* empty for a package's main library */
    Slice folder;    /* the path up to "build", with its slash: one configuration's files */
} BuildPath;

/* False if the path has neither layout. */
bool build_path_parse(Slice path, BuildPath *parsed);

/* "alpha" or "alpha:server", as cabal's targets are. It is the same in every build. */
Slice component_name(Slice package, Slice component, Arena *storage);

/* The "alpha" of "alpha-0.1". Empty if there is no version. */
Slice package_without_version(Slice package);

/* The "src/A" of "src/A.dyn.dump-timings", "./src/A.hs" or "../src/A.hs-boot". */
Slice source_stem(Slice path);
