/* Libraries that are loaded on first use. Linking one would slow the start of every run, and would
 * stop the program from starting where it is absent.
 *
 * A library's table is a struct whose members have the names and types of its functions. */
#pragma once

#include <stddef.h>

#define LIBRARY_MEMBER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */

/* `names` has the name of each member in order, with a NUL after each and another at the end. */
#define LIBRARY_NAME(name) #name "\0"

/* Fills the table from libNAME.so.VERSION and what that depends on. Returns NULL, or why it failed.
 * Any thread may call this, any number of times. The library is never unloaded. */
const char *library_load(const char *name, int version, const char *names, void *table);
