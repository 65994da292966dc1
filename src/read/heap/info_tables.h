/* Names the bands of -hi, whose labels are the addresses of info tables. */
#pragma once

#include "read/heap/keeper.h"

/* False unless the label is "0x" and a hexadecimal number. */
bool info_table_address(Slice label, uint64_t *address);

/* Gives a node to every band that lacks one. `definitions` holds the payloads of an eventlog's
 * EVENT_INFO_TABLE, and is NULL for a .hp file. */
bool info_tables_resolve(CensusKeeper *keeper, Spool *definitions);
