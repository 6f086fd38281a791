#include "rps/runtime/image.h"

#include "runtime/runtime.h"
#include "sandbox/descriptors.h"

#include <link.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef ElfW(Phdr) segment;

/* The last segment of a type. A library starts with its own headers. */
static const segment *find_segment(const char *base, unsigned type)
{
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)base;
    const segment *segments = (const segment *)(base + header->e_phoff);
    const segment *found = NULL;
    for (size_t i = 0; i < header->e_phnum; i++)
        found = segments[i].p_type == type ? &segments[i] : found;
    if (!found)
        rpskit_stop("load", "");
    return found;
}

static size_t dynamic_entry(const char *base, long tag)
{
    const ElfW(Dyn) *entry = (const ElfW(Dyn) *)(base + find_segment(base, PT_DYNAMIC)->p_vaddr);
    for (; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

static void map_segment(char *base, const segment *part)
{
    size_t page = (size_t)getpagesize();
    size_t slack = part->p_vaddr % page;
    bool writable = part->p_flags & PF_W;
    if (mmap(base + part->p_vaddr - slack, part->p_filesz + slack,
             PROT_READ | (writable ? PROT_WRITE : PROT_EXEC), MAP_PRIVATE | MAP_FIXED, LIBRARY_FD,
             (off_t)(part->p_offset - slack)) == MAP_FAILED)
        rpskit_stop("load", "");
    /* Zeroed variables begin where the file's bytes end, part of the way through a page. */
    size_t end = part->p_vaddr + part->p_filesz;
    if (writable)
        memset(base + end, 0, (page - end % page) % page);
}

/* dlopen has already worked out every address. Those within the library move with the copy. */
static void relocate(char *base, char *loaded, size_t size, long table_tag, long size_tag)
{
    const ElfW(Rela) *table = (const ElfW(Rela) *)(base + dynamic_entry(base, table_tag));
    size_t count = dynamic_entry(base, size_tag) / sizeof *table;
    for (size_t i = 0; i < count; i++) {
        char *address = NULL;
        memcpy(&address, loaded + table[i].r_offset, sizeof address);
        uintptr_t offset = (uintptr_t)address - (uintptr_t)loaded;
        address = offset <= size ? base + offset : address;
        memcpy(base + table[i].r_offset, &address, sizeof address);
    }
}

image image_copy(char *loaded)
{
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)loaded;
    const segment *last = find_segment(loaded, PT_LOAD);
    size_t size = last->p_vaddr + last->p_memsz;
    char *base = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        rpskit_stop("load", "");
    for (const segment *part = (const segment *)(loaded + header->e_phoff); part <= last; part++)
        if (part->p_type == PT_LOAD && part->p_filesz > 0)
            map_segment(base, part);
    relocate(base, loaded, size, DT_RELA, DT_RELASZ);
    relocate(base, loaded, size, DT_JMPREL, DT_PLTRELSZ);

    const segment *constant = find_segment(base, PT_GNU_RELRO);
    size_t start = constant->p_vaddr + constant->p_memsz;
    return (image){base, base + start, size > start ? size - start : 0};
}

void image_run_constructors(const image *copy)
{
    void (**constructors)(void) =
        (void (**)(void))(copy->base + dynamic_entry(copy->base, DT_INIT_ARRAY));
    size_t count = dynamic_entry(copy->base, DT_INIT_ARRAYSZ) / sizeof *constructors;
    for (size_t i = 0; i < count; i++)
        constructors[i]();
}
