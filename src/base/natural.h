/* The order in which people expect names and paths. */
#pragma once

/* Like strcmp, but numbers count by value, so that run-2 comes before run-10, and a folder's files
 * stay together. Only equal texts give 0. */
int natural_compare(const char *a, const char *b);
