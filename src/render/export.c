#include "render/export.h"

#include "render/rsvg_library.h"
#include "render/svg.h"

#ifdef WITH_LIBRSVG
enum {
    PNG_MOST_PIXELS = 32767, /* a side; cairo's limit */
    PDF_MOST_POINTS = 14400  /* a side; Acrobat crops larger pages */
};

static const double points_per_pixel = 0.75;

typedef struct {
    const Picture *picture;
    RsvgLibrary library;
    RsvgHandle *document;
    double width, height; /* of the document, in pixels */
    cairo_surface_t *surface;
    Writer bytes;
    Log *log;
} Export;

static bool fail(const Export *export, const char *cause) {
    return LOG_ERROR(export->log, NOWHERE,
                     "cannot export the picture: %s; a larger --minwidth or a smaller --scale "
                     "makes it lighter",
                     cause);
}

static bool check_rsvg(const Export *export, GError *error) {
    if (!error)
        return true;
    fail(export, error->message);
    export->library.g_error_free(error);
    return false;
}

static bool check_cairo(const Export *export, cairo_status_t status) {
    return status == CAIRO_STATUS_SUCCESS ||
           fail(export, export->library.cairo_status_to_string(status));
}

static cairo_status_t collect(void *bytes, const unsigned char *data, unsigned size) {
    write_slice(bytes, (Slice){(const char *)data, size});
    return CAIRO_STATUS_SUCCESS;
}

static bool load_document(Export *export) {
    const RsvgLibrary *library = &export->library;
    Writer svg = {0};
    svg_write(export->picture, SVG_PLAIN, &svg);
    GInputStream *stream =
        library->g_memory_input_stream_new_from_data(svg.data, (gssize)svg.size, NULL);
    GError *error = NULL;
    export->document = library->rsvg_handle_new_from_stream_sync(
        stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &error);
    library->g_object_unref(stream);
    writer_free(&svg);
    if (!check_rsvg(export, error))
        return false;
    library->rsvg_handle_get_intrinsic_size_in_pixels(export->document, &export->width,
                                                      &export->height);
    return true;
}

static double longer_side(const Export *export) {
    return export->width > export->height ? export->width : export->height;
}

/* Stretches the document over a surface of this size. */
static bool paint(const Export *export, double width, double height) {
    const RsvgLibrary *library = &export->library;
    if (!check_cairo(export, library->cairo_surface_status(export->surface)))
        return false;
    cairo_t *context = library->cairo_create(export->surface);
    library->cairo_scale(context, width / export->width, height / export->height);
    GError *error = NULL;
    library->rsvg_handle_render_document(
        export->document, context, &(RsvgRectangle){0, 0, export->width, export->height}, &error);
    library->cairo_destroy(context);
    return check_rsvg(export, error);
}

static double whole_pixels(double length) {
    return length < 1 ? 1 : (double)((uint64_t)(2 * length + 1) >> 1);
}

static bool encode_png(Export *export) {
    const RsvgLibrary *library = &export->library;
    double width = whole_pixels(export->width * export->picture->options->scale);
    double height = whole_pixels(export->height * export->picture->options->scale);
    if (width > PNG_MOST_PIXELS || height > PNG_MOST_PIXELS)
        return LOG_ERROR(export->log, NOWHERE,
                         "the PNG would be %s by %s pixels, and the limit is 32,767 a side; write "
                         "PDF or SVG, or give --scale %.2g",
                         number_fixed(width, 0).text, number_fixed(height, 0).text,
                         0.95 * PNG_MOST_PIXELS / longer_side(export)); /* %.2g may round up */
    export->surface =
        library->cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    return paint(export, width, height) &&
           check_cairo(export, library->cairo_surface_write_to_png_stream(export->surface, collect,
                                                                          &export->bytes));
}

static bool encode_pdf(Export *export) {
    const RsvgLibrary *library = &export->library;
    double scale = export->picture->options->scale * points_per_pixel;
    if (scale * longer_side(export) > PDF_MOST_POINTS)
        scale = PDF_MOST_POINTS / longer_side(export);
    double width = export->width * scale;
    double height = export->height * scale;
    export->surface =
        library->cairo_pdf_surface_create_for_stream(collect, &export->bytes, width, height);
    /* With no date, the same input gives the same bytes. */
    library->cairo_pdf_surface_set_metadata(export->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    if (!paint(export, width, height))
        return false;
    library->cairo_surface_finish(export->surface);
    return check_cairo(export, library->cairo_surface_status(export->surface));
}

static bool export_with(bool (*encode)(Export *), const Picture *picture, Writer *out, Log *log) {
    Export export = {.picture = picture, .log = log};
    if (!rsvg_library_load(&export.library, log))
        return false;
    bool succeeded = load_document(&export) && encode(&export);
    if (succeeded)
        write_slice(out, writer_contents(&export.bytes));
    export.library.cairo_surface_destroy(export.surface);
    if (export.document)
        export.library.g_object_unref(export.document);
    writer_free(&export.bytes);
    return succeeded;
}

bool export_png(const Picture *picture, Writer *out, Log *log) {
    return export_with(encode_png, picture, out, log);
}

bool export_pdf(const Picture *picture, Writer *out, Log *log) {
    return export_with(encode_pdf, picture, out, log);
}
#else
bool export_png(const Picture *picture, Writer *out, Log *log) {
    (void)picture, (void)out;
    return LOG_ERROR(log, NOWHERE,
                     "PNG and PDF need librsvg, and this ghcflame was built without it: install "
                     "librsvg2-dev (Debian, Ubuntu) or librsvg (Homebrew) and build it again, or "
                     "write SVG");
}

bool export_pdf(const Picture *picture, Writer *out, Log *log) {
    return export_png(picture, out, log);
}
#endif
