#include "render/svg.h"

#include "render/assets.h"
#include "render/graph.h"
#include "render/heading.h"
#include "render/markup.h"
#include "render/overview.h"
#include "render/viewer_data.h"

static void open_document(const Picture *picture, double height, Writer *out) {
    const PictureOptions *options = picture->options;
    write_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"ghcflame\"");
    write_length(out, "width", options->layout.width);
    write_length(out, "height", height);
    write_format(out,
                 " viewBox=\"0 0 %.2f %.2f\" aria-label=\"Flame graph: ", options->layout.width,
                 height);
    write_xml(out, picture->title);
    write_text(out, "\">\n");
    if (options->listed_as) {
        write_text(out, "<title>");
        write_xml(out, slice_of(options->listed_as));
        write_text(out, "</title>\n");
    }
    if (options->notes) {
        write_text(out, "<desc>");
        write_xml(out, slice_of(options->notes));
        write_text(out, "</desc>\n");
    }
}

static const char *theme_class(const Background *background) {
    if (!background->is_set)
        return "adaptive";
    return color_is_dark(background->top) ? "dark" : "light";
}

/* An id names its own colours, so that pictures inlined in one page can share it. */
static void write_background(const Background *background, Writer *out) {
    if (!background->is_set) {
        write_text(out, "<rect class=\"page\" width=\"100%\" height=\"100%\"/>\n");
        return;
    }
    write_format(
        out,
        "<linearGradient id=\"ghcflame-%06x-%06x\" x2=\"0\" y2=\"1\">"
        "<stop stop-color=\"#%06x\"/><stop offset=\"1\" stop-color=\"#%06x\"/></linearGradient>\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"url(#ghcflame-%06x-%06x)\"/>\n",
        background->top, background->bottom, background->top, background->bottom, background->top,
        background->bottom);
}

static void write_hatch_pattern(Writer *out) {
    write_text(out, "<pattern id=\"ghcflame-hatch\" width=\"6\" height=\"6\" "
                    "patternUnits=\"userSpaceOnUse\"><path d=\"M-1 7L7-1M-1 1L1-1M5 7L7 5\" "
                    "stroke=\"#fff\" stroke-opacity=\".45\" stroke-width=\"1.8\"/></pattern>\n");
}

static void write_viewer(const Picture *picture, Writer *out) {
    write_text(out, "<script type=\"application/json\" class=\"data\">");
    viewer_data_write(picture, out);
    write_text(out, "</script>\n<script><![CDATA[\n");
    write_large(out, asset_viewer_js);
    write_text(out, "]]></script>\n");
}

void svg_write(const Picture *picture, SvgKind kind, Writer *out) {
    bool is_interactive = kind == SVG_INTERACTIVE;
    Writer heading = {0};
    double overview_top = heading_write(picture, &heading);
    double graph_top = overview_top + picture->overview.height;
    open_document(picture, graph_top + picture->layout.height + LAYOUT_MARGIN, out);

    write_text(out, "<style><![CDATA[\n");
    write_slice(out, asset_picture_css);
    write_slice(out, is_interactive ? asset_viewer_css : SLICE(""));
    write_format(out, "]]></style>\n<g class=\"static %s\">\n",
                 theme_class(&picture->options->background));
    write_background(&picture->options->background, out);
    if (picture->subject->base)
        write_hatch_pattern(out);
    write_slice(out, writer_contents(&heading));
    if (is_interactive && picture->options->listed_as)
        write_text(out, "<a href=\"index.html\"><text class=\"small muted end\" x=\"99%\" y=\"14\">"
                        "← All profiles</text></a>\n");
    overview_write(picture, overview_top, out);
    graph_write(picture, graph_top, is_interactive, out);
    write_text(out, "</g>\n");

    if (is_interactive)
        write_viewer(picture, out);
    write_text(out, "</svg>\n");
    writer_free(&heading);
}
