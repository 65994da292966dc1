/* The section xray_instr_map has an entry for each patch point, with its function's address. Ids
 * are not stored: they count the runs of entries that have the same function. */
#include "read/xray/map.h"

#ifdef WITH_LIBELF
#include "base/bytes.h"
#include "base/library.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#define ELF_FUNCTIONS(X)                                                                           \
    X(elf_begin)                                                                                   \
    X(elf_end)                                                                                     \
    X(elf_getdata)                                                                                 \
    X(elf_getshdrstrndx)                                                                           \
    X(elf_kind)                                                                                    \
    X(elf_nextscn)                                                                                 \
    X(elf_strptr)                                                                                  \
    X(elf_version)                                                                                 \
    X(gelf_getclass)                                                                               \
    X(gelf_getshdr)                                                                                \
    X(gelf_getsym)

/* libelf's functions, and the file that it has open. */
typedef struct {
    ELF_FUNCTIONS(LIBRARY_MEMBER)
    Elf *elf;
} Program;

/* An entry is two addresses, three bytes of which the first is its kind and the last its version,
 * and padding. */
enum { WORDS_PER_ENTRY = 4, VERSION_AFTER_ADDRESSES = 2, FIRST_RELATIVE_VERSION = 2 };

static Elf_Data *find_section(const Program *program, const char *wanted, GElf_Shdr *header) {
    size_t names = 0;
    if (program->elf_getshdrstrndx(program->elf, &names) != 0)
        return NULL;
    for (Elf_Scn *section = NULL; (section = program->elf_nextscn(program->elf, section));) {
        const char *name = program->gelf_getshdr(section, header)
                               ? program->elf_strptr(program->elf, names, header->sh_name)
                               : NULL;
        Elf_Data *data =
            name && strcmp(name, wanted) == 0 ? program->elf_getdata(section, NULL) : NULL;
        if (data && data->d_buf)
            return data;
    }
    return NULL;
}

/* Without a handler for them, an argument or a tail call is logged as a plain entry or exit. */
static unsigned kinds_written(unsigned kind) {
    if (kind > XRAY_ENTER_WITH_ARGUMENT)
        return 0;
    bool is_exit = kind == XRAY_EXIT || kind == XRAY_TAIL_EXIT;
    return 1U << kind | 1U << (is_exit ? XRAY_EXIT : XRAY_ENTER);
}

static bool read_addresses(XrayMap *map, const Program *program, Log *log) {
    Place place = {map->path, 0};
    GElf_Shdr header;
    Elf_Data *data = find_section(program, "xray_instr_map", &header);
    if (!data)
        return LOG_ERROR(log, place,
                         "it has no XRay map; --instr-map takes the very program that wrote the "
                         "log, built with `clang -fxray-instrument`");
    size_t word =
        program->gelf_getclass(program->elf) == ELFCLASS32 ? sizeof(uint32_t) : sizeof(uint64_t);
    for (size_t at = 0; at + WORDS_PER_ENTRY * word <= data->d_size; at += WORDS_PER_ENTRY * word) {
        const char *field = (const char *)data->d_buf + at + word;
        uint64_t address = word == sizeof(uint32_t) ? little_32(field) : little_64(field);
        if (byte_at(field + word + VERSION_AFTER_ADDRESSES) >= FIRST_RELATIVE_VERSION)
            address += header.sh_addr + at + word;
        address = word == sizeof(uint32_t) ? (uint32_t)address : address;
        if (!address)
            return LOG_ERROR(log, place,
                             "its XRay map is only filled in when it runs; build it with a newer "
                             "clang, or with -no-pie");
        if (!map->functions.count || ARRAY_LAST(map->functions).address != address)
            ARRAY_PUSH(map->functions, (XrayFunction){address, SLICE(""), FRAME_NONE});
        ARRAY_LAST(map->functions).kinds |= kinds_written(byte_at(field + word));
    }
    return true;
}

static void name_functions_at(XrayMap *map, const HashIndex *index, uint64_t address,
                              const char *symbol) {
    HashProbe probe = hash_probe(index, hash_pair(0, address));
    for (uint32_t i; hash_probe_next(&probe, &i);)
        if (map->functions.items[i].address == address)
            map->functions.items[i].symbol = arena_copy(&map->storage, slice_of(symbol));
}

static void read_symbols(XrayMap *map, const Program *program) {
    GElf_Shdr header;
    Elf_Data *data = find_section(program, ".symtab", &header);
    if (!data)
        data = find_section(program, ".dynsym", &header);
    HashIndex index = {0};
    for (uint32_t i = 0; i < map->functions.count; i++)
        hash_index_add(&index, hash_pair(0, map->functions.items[i].address), i);
    GElf_Sym symbol;
    for (int i = 0; data && program->gelf_getsym(data, i, &symbol); i++) {
        const char *name = program->elf_strptr(program->elf, header.sh_link, symbol.st_name);
        if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
            name_functions_at(map, &index, symbol.st_value, name);
    }
    hash_index_free(&index);
}

static bool read_program(XrayMap *map, Program *program, int file, Log *log) {
    program->elf_version(EV_CURRENT);
    program->elf = program->elf_begin(file, ELF_C_READ, NULL);
    bool succeeded =
        program->elf_kind(program->elf) == ELF_K_ELF
            ? read_addresses(map, program, log)
            : LOG_ERROR(log, ((Place){map->path, 0}),
                        "this is not an ELF program; --instr-map takes the one that wrote the log");
    if (succeeded)
        read_symbols(map, program);
    program->elf_end(program->elf);
    return succeeded;
}

bool xray_map_load(XrayMap *map, const char *path, Log *log) {
    *map = (XrayMap){.path = path};
    Place place = {path, 0};
    Program program;
    const char *fault = library_load("elf", 1, ELF_FUNCTIONS(LIBRARY_NAME), &program);
    if (fault)
        return LOG_ERROR(log, place,
                         "--instr-map needs libelf: install the package libelf1 (Debian, Ubuntu) "
                         "or elfutils-libelf (Fedora), or leave the option out (%s)",
                         fault);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return LOG_ERROR(log, place, "cannot open it for --instr-map: %s", strerror(errno));
    bool succeeded = read_program(map, &program, file, log);
    close(file);
    return succeeded;
}
#else
bool xray_map_load(XrayMap *map, const char *path, Log *log) {
    *map = (XrayMap){.path = path};
    return LOG_ERROR(log, ((Place){path, 0}),
                     "--instr-map needs libelf, and this ghcflame was built without it: install "
                     "libelf-dev (Debian, Ubuntu) and build it again, or leave the option out to "
                     "see functions by number");
}
#endif
