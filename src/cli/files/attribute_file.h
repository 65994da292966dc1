/* Reads the file of --nameattr: lines of a name and then key=value pairs, all parted by tabs. */
#pragma once

#include "base/log.h"
#include "render/attributes.h"

bool attribute_file_read(AttributeTable *table, const char *path, Log *log);
