/* The Haskell names behind the symbols in GHC's native code. */
#pragma once

#include "base/writer.h"

/* Writes `Data.Map.insert` for `containers_DataziMap_insert_info`, and gives the size of its module
 * part. Any other kind of symbol gives 0 and writes nothing. `out` writes to memory. */
size_t ghc_symbol_decode(Slice symbol, Writer *out);
