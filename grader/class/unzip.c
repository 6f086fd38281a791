#include "class/unzip.h"

#include "build/source.h"
#include "model/fatal.h"
#include "model/files.h"

#include <stdio.h>
#include <string.h>
#include <zip.h>

/* Of a diagram or any other file that cannot be source, the start is enough to tell what it is. */
enum { MOST_ENTRIES = 200000, GLIMPSE_BYTES = 4096, MOST_TOTAL_BYTES = 1 << 30 };

static bool escapes(const char *name)
{
    return text_matches("^(/|[A-Za-z]:)|(^|/)\\.\\.(/|$)", name);
}

/* Returns why not, or NULL. The sizes that a zip declares are not trusted. */
static const char *extract(zip_t *archive, zip_uint64_t index, const char *target, size_t *total)
{
    bool may_be_source = text_matches("(?i)\\.(c|h|cpp|txt)$", target);
    size_t most = may_be_source ? MOST_SOURCE_BYTES + 1 : GLIMPSE_BYTES;
    zip_file_t *entry = zip_fopen_index(archive, index, 0);
    if (!entry)
        return "it is encrypted or damaged";
    g_autofree char *bytes = g_malloc(most);
    size_t size = 0;
    zip_int64_t got = 0;
    while (size < most && (got = zip_fread(entry, bytes + size, most - size)) > 0)
        size += (size_t)got;
    zip_fclose(entry);
    if (got < 0)
        return "it is damaged";
    *total += size;

    g_autofree char *parent = g_path_get_dirname(target);
    g_mkdir_with_parents(parent, 0700);
    FILE *file = fopen(target, "wbxe");
    if (!file)
        return "its name is too long, or is in the zip twice";
    /* One that is too large is kept just too large, so that its owner is told why. */
    must(fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "write", target);
    return size > MOST_SOURCE_BYTES ? "it expands past the limit of 4 MB" : NULL;
}

void unzip(const char *path, const char *folder, GPtrArray *refused)
{
    zip_t *archive = zip_open(path, ZIP_RDONLY, NULL);
    if (!archive)
        fatal("%s is neither a folder nor a whole zip file", path);
    zip_int64_t count = zip_get_num_entries(archive, 0);
    if (count > MOST_ENTRIES)
        fatal("%s has more than the limit of 200,000 entries", path);
    size_t total = 0;
    for (zip_uint64_t i = 0; i < (zip_uint64_t)count; i++) {
        g_autofree char *name = g_strdup(zip_get_name(archive, i, 0));
        if (!name)
            fatal("%s is damaged: %s", path, zip_strerror(archive));
        g_autofree char *target = files_join(folder, g_strdelimit(name, "\\", '/'));
        const char *refusal = NULL;
        if (escapes(name))
            refusal = "it would lie outside the folder";
        else if (g_str_has_suffix(name, "/"))
            g_mkdir_with_parents(target, 0700);
        else
            refusal = extract(archive, i, target, &total);
        g_autofree char *shown = text_brief(name, 200);
        if (refusal)
            strings_add(refused, "%s: refused, because %s", shown, refusal);
        if (total > MOST_TOTAL_BYTES)
            fatal("%s expands past the limit of 1 GB", path);
    }
    zip_discard(archive);
}
