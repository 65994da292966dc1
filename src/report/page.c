#include "report/page.h"

#include "base/utf8.h"
#include "view/totals.h"

enum { COLUMN_GAP = 2 };

void page_write(Page *page, Slice text, Ink ink) {
    static const char *const sequences[] = {[INK_FAINT] = "\x1b[2m",
                                            [INK_BOLD] = "\x1b[1m",
                                            [INK_WARM] = "\x1b[33m",
                                            [INK_HOT] = "\x1b[31m",
                                            [INK_GOOD] = "\x1b[36m"};
    bool is_inked = page->report->color && ink != INK_PLAIN && text.size;
    if (is_inked)
        write_text(page->out, sequences[ink]);
    write_printable(page->out, text);
    if (is_inked)
        write_text(page->out, "\x1b[m");
}

void page_write_remark(Page *page, Slice text, Ink ink) {
    while (text.size) {
        page_write(page, utf8_shift_wrapped_line(&text, PAGE_WIDTH), ink);
        write_byte(page->out, '\n');
    }
}

Page page_open(const Report *report, const char *legend, Writer *out) {
    const Profile *profile = report->subject->profile;
    Page page = {report, out, captions_new(report->subject)};
    page_write(&page, profile->program, INK_BOLD);
    write_text(out, " · ");
    totals_write(out, report->subject, &no_escapes);
    write_byte(out, '\n');
    page_write_remark(&page, slice_of(legend), INK_FAINT);
    for (size_t i = 0; i < profile->notices.count; i++)
        if (subject_shows_notice(report->subject, &profile->notices.items[i]))
            page_write_remark(&page, profile->notices.items[i].text, INK_WARM);
    write_byte(out, '\n');
    return page;
}

void page_close(Page *page) {
    captions_free(&page->captions);
    table_free(&page->table);
}

static void write_cell(Page *page, size_t column, Slice text, size_t width, Ink ink) {
    write_repeated(page->out, ' ', page->table.widths[column] - width);
    page_write(page, text, ink);
    write_repeated(page->out, ' ', COLUMN_GAP);
}

void page_write_titles(Page *page, const char *last) {
    for (size_t column = 0; column < page->table.column_count; column++) {
        Slice title = slice_of(page->table.titles[column]);
        write_cell(page, column, title, title.size, INK_BOLD);
    }
    page_write(page, slice_of(last), INK_BOLD);
    write_byte(page->out, '\n');
}

void page_write_figures(Page *page) {
    for (size_t column = 0; column < page->table.column_count; column++) {
        Cell cell;
        Slice text = table_take(&page->table, &cell);
        write_cell(page, column, text, cell.width, (Ink)cell.ink);
    }
}

void page_write_name(Page *page, FrameId frame, Ink ink) {
    Slice caption = page->captions.items[frame];
    size_t module_size =
        caption_module_size(caption, &page->report->subject->profile->frames.items[frame]);
    page_write(page, slice_take(caption, module_size), ink == INK_PLAIN ? INK_FAINT : ink);
    page_write(page, slice_drop(caption, module_size), ink);
}

Numeral describe_rest(size_t count, const char *noun) {
    const char *parts[] = {" more ", noun, count == 1 ? ")" : "s)"};
    Numeral text = numeral_append(numeral_of("("), number_grouped(count, 0).text);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text = numeral_append(text, parts[i]);
    return text;
}
