#include "intake/unpack.h"

#include "base/fatal.h"
#include "base/files.h"

#include <stdio.h>
#include <string.h>
#include <zip.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

static guint64 declared_size(zip_t *archive, zip_uint64_t index)
{
    zip_stat_t status;
    return zip_stat_index(archive, index, 0, &status) == 0 ? status.size : 0;
}

/* Returns why not, or NULL. An entry that holds more than it declares is damaged. */
static const char *extract(zip_t *archive, zip_uint64_t index, const char *target)
{
    guint64 left = declared_size(archive, index);
    g_autoptr(zip_file_t) entry = zip_fopen_index(archive, index, 0);
    if (left > MOST_FILE_BYTES)
        return "was refused: it " TOO_LARGE_TO_KEEP;
    if (!entry)
        return "was refused: it is encrypted or damaged";
    g_autofree char *parent = g_path_get_dirname(target);
    FILE *file = g_mkdir_with_parents(parent, 0700) == 0 ? fopen(target, "wbxe") : NULL;
    must(file || errno == EEXIST || errno == ENAMETOOLONG || errno == ENOTDIR, "write", target);
    if (!file)
        return "was refused: its name is too long, or is in the zip twice";
    char block[65536];
    zip_int64_t got = 0;
    while ((got = zip_fread(entry, block, sizeof block)) > 0 && (guint64)got <= left) {
        must(fwrite(block, 1, (size_t)got, file) == (size_t)got, "write", target);
        left -= (guint64)got;
    }
    must(fclose(file) == 0, "write", target);
    if (got != 0)
        remove(target);
    return got != 0 ? "was refused: it is damaged" : NULL;
}

static const char *spend_allowance(zip_t *archive, zip_allowance *left)
{
    guint64 count = (guint64)zip_get_num_entries(archive, 0);
    if (count > left->entries)
        return "has more than the limit of 200,000 entries";
    guint64 total = 0;
    for (zip_uint64_t i = 0; i < count; i++)
        total += declared_size(archive, i) > MOST_FILE_BYTES ? 0 : declared_size(archive, i);
    if (total > left->bytes)
        return "expands past the limit of 4 GB";
    left->entries -= count;
    left->bytes -= total;
    return NULL;
}

const char *unzip(const char *path, const char *folder, zip_allowance *left, GPtrArray *refused)
{
    g_autoptr(zip_t) archive = zip_open(path, ZIP_RDONLY, NULL);
    const char *trouble =
        archive ? spend_allowance(archive, left) : "is neither a folder nor a whole zip file";
    for (zip_int64_t i = 0; !trouble && i < zip_get_num_entries(archive, 0); i++) {
        g_autofree char *name = g_strdup(zip_get_name(archive, (zip_uint64_t)i, 0));
        if (!name)
            return "is damaged";
        g_autofree char *target = files_join(folder, g_strdelimit(name, "\\", '/'));
        const char *refusal = NULL;
        if (text_matches("^(/|[A-Za-z]:)|(^|/)\\.\\.(/|$)", name))
            refusal = "was refused: it would lie outside the folder";
        else if (g_str_has_suffix(name, "/"))
            g_mkdir_with_parents(target, 0700);
        else
            refusal = extract(archive, (zip_uint64_t)i, target);
        g_autofree char *shown = text_brief(name, 200);
        if (refusal)
            submitted_refuse(submitted_add(refused, "", shown, NULL), refusal, false);
    }
    return trouble;
}
