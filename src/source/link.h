/* Links from frames to the user's repository or editor, by a template with {file} and {line}. */
#pragma once

#include "base/writer.h"
#include "source/project.h"
#include "view/subject.h"

/* Refuses a template without {file}, or one that could run a script. */
bool link_check_template(const char *template, Log *log);

/* Whether there is a template, and the frame has a line in one of the user's files. */
bool link_exists(const Subject *subject, FrameId frame);

/* The frame's link, which must exist. It has no blank, quote, round or angle bracket or bar, so it
 * needs no escaping in Markdown or a message. It may have an ampersand. */
void link_write(Writer *out, const Subject *subject, FrameId frame);

/* The template, encoded in the same way but for its placeholders. */
void link_write_template(Writer *out, const char *template);
