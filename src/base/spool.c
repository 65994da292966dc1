#include "base/spool.h"

#include "base/temporary.h"
#include "base/writer.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_IN_MEMORY = 8 << 20, PIECE_SIZE = 256 << 10 };

/* Each record follows its size. None is partly in the file. */
struct Spool {
    Writer newest; /* what follows the file's bytes */
    uint64_t file_size;
    Writer piece; /* of the file */
    uint64_t piece_offset;
    unsigned users;
};

Spool *spool_new(void) {
    return spool_share(NEW_ZEROED(Spool, 1));
}

Spool *spool_share(Spool *spool) {
    spool->users++;
    return spool;
}

void spool_release(Spool *spool) {
    if (!spool || --spool->users)
        return;
    if (spool->file_size && spool->newest.file >= 0)
        close(spool->newest.file);
    writer_free(&spool->newest);
    writer_free(&spool->piece);
    free(spool);
}

static void move_to_file(Spool *spool) {
    Writer *newest = &spool->newest;
    if (!spool->file_size && (newest->file = temporary_open()) < 0)
        newest->error = errno;
    spool->file_size += newest->size;
    newest->has_file = true;
    writer_flush(newest);
    newest->has_file = false;
}

uint64_t spool_add(Spool *spool, Slice record) {
    uint64_t offset = spool->file_size + spool->newest.size;
    write_slice(&spool->newest, (Slice){(const char *)&record.size, sizeof record.size});
    write_slice(&spool->newest, record);
    if (spool->newest.size >= (spool->file_size ? PIECE_SIZE : MOST_IN_MEMORY))
        move_to_file(spool);
    return offset;
}

static void read_piece(Spool *spool, uint64_t offset, size_t needed) {
    size_t wanted = needed > PIECE_SIZE ? needed : PIECE_SIZE;
    spool->piece.size = 0;
    spool->piece_offset = offset;
    ssize_t got =
        pread(spool->newest.file, writer_reserve(&spool->piece, wanted), wanted, (off_t)offset);
    if (got < (ssize_t)needed)
        spool->newest.error = got < 0 ? errno : EIO;
    else
        spool->piece.size = (size_t)got;
}

/* There are fewer than `size` only at the end, and after a failure. */
static Slice bytes_at(Spool *spool, uint64_t offset, size_t size) {
    if (offset >= spool->file_size)
        return slice_take(slice_drop(writer_contents(&spool->newest), offset - spool->file_size),
                          size);
    if (offset < spool->piece_offset || offset + size > spool->piece_offset + spool->piece.size)
        read_piece(spool, offset, size);
    return slice_take(slice_drop(writer_contents(&spool->piece), offset - spool->piece_offset),
                      size);
}

bool spool_next(Spool *spool, uint64_t *offset, Slice *record) {
    size_t size = 0;
    Slice head = spool_error(spool) ? SLICE("") : bytes_at(spool, *offset, sizeof size);
    if (head.size < sizeof size)
        return false;
    memcpy(&size, head.data, sizeof size);
    *record = bytes_at(spool, *offset + sizeof size, size);
    *offset += sizeof size + size;
    return record->size == size;
}

int spool_error(const Spool *spool) {
    return spool->newest.error;
}

bool spool_check(const Spool *spool, Place place, Log *log) {
    return !spool_error(spool) ||
           LOG_ERROR(log, place,
                     "an input this large needs a temporary file, which failed in %s: %s; set "
                     "TMPDIR to another folder",
                     temporary_folder(), strerror(spool_error(spool)));
}
