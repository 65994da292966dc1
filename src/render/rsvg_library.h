/* librsvg and cairo, loaded on first use. Linking them would add 7 ms to every run. */
#pragma once

#include "base/library.h"
#include "base/log.h"

#ifdef WITH_LIBRSVG
#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

#define RSVG_FUNCTIONS(X)                                                                          \
    X(g_error_free)                                                                                \
    X(g_memory_input_stream_new_from_data)                                                         \
    X(g_object_unref)                                                                              \
    X(rsvg_handle_new_from_stream_sync)                                                            \
    X(rsvg_handle_get_intrinsic_size_in_pixels)                                                    \
    X(rsvg_handle_render_document)                                                                 \
    X(cairo_create)                                                                                \
    X(cairo_destroy)                                                                               \
    X(cairo_image_surface_create)                                                                  \
    X(cairo_pdf_surface_create_for_stream)                                                         \
    X(cairo_pdf_surface_set_metadata)                                                              \
    X(cairo_scale)                                                                                 \
    X(cairo_status_to_string)                                                                      \
    X(cairo_surface_destroy)                                                                       \
    X(cairo_surface_finish)                                                                        \
    X(cairo_surface_status)                                                                        \
    X(cairo_surface_write_to_png_stream)

typedef struct {
    RSVG_FUNCTIONS(LIBRARY_MEMBER)
} RsvgLibrary;

bool rsvg_library_load(RsvgLibrary *library, Log *log);
#endif
