/* Temporary files. tmpfile would ignore TMPDIR. */
#pragma once

const char *temporary_folder(void);

/* The descriptor of a new file that has no name, so nothing is left behind. On failure it is
 * negative, and errno is set. */
int temporary_open(void);
