#include "submission/source_validity.h"

#include "base/files.h"

#include <string.h>

static const char use_an_editor[] = "Paste the code into a code editor, and save it as plain text.";

static const struct {
    const char *magic;
    const char *what;
    const char *advice;
} formats[] = {
    {"\xff\xfe", "is saved as UTF-16", "In your editor, choose Save As with the encoding UTF-8."},
    {"\xfe\xff", "is saved as UTF-16", "In your editor, choose Save As with the encoding UTF-8."},
    {"PK\3\4", "is a word-processor document or a zip, not C source", use_an_editor},
    {"\xd0\xcf\x11\xe0", "is a word-processor document, not C source", use_an_editor},
    {"{\\rtf", "is rich text (RTF) from a word processor, not C source", use_an_editor},
    {"%PDF", "is a PDF, not C source", use_an_editor},
    {"\177ELF", "is a compiled program, not C source", "Hand in the file that you typed."},
};

GString *source_read(const submitted_file *file)
{
    size_t size = 0;
    const char *held = file->bytes ? g_bytes_get_data(file->bytes, &size) : NULL;
    if (held)
        return g_string_new_len(held, (gssize)MIN(size, MOST_SOURCE_BYTES + 1));
    GString *bytes = file->path ? files_try_read(file->path, MOST_SOURCE_BYTES + 1) : NULL;
    return bytes ? bytes : g_string_new(NULL);
}

static finding *bad_file(const submitted_file *file, const char *what, const char *advice)
{
    finding *found = finding_new(CAUSE_BAD_FILE, "%s %s.\n%s", file->shown, what, advice);
    found->file = g_strdup(file->shown);
    return found;
}

finding *source_problem(const submitted_file *file, const GString *bytes)
{
    if (file->refusal)
        return bad_file(file, file->refusal,
                        file->unreadable ? "Check its permissions." : "Hand in the file itself.");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_has_prefix(bytes->str, formats[i].magic))
            return bad_file(file, formats[i].what, formats[i].advice);
    if (bytes->len > MOST_SOURCE_BYTES)
        return bad_file(file, "is larger than the limit of 4 MB", "Is it the right file?");
    if (memchr(bytes->str, '\0', MIN(bytes->len, 16)))
        return bad_file(file, "is not plain text: it may be saved as UTF-16", formats[0].advice);
    if (bytes->str[strspn(bytes->str, " \t\r\n")] == '\0')
        return bad_file(file, "is empty", "Did you save it before handing it in?");
    return NULL;
}

char *source_digest(const GString *bytes)
{
    if (strlen(bytes->str) < bytes->len)
        return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes->str,
                                           bytes->len);
    g_autofree char *plain = g_strchomp(text_plain(bytes->str));
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, plain, -1);
}

bool source_same(const GString *one, const GString *other)
{
    g_autofree char *first = source_digest(one);
    g_autofree char *second = source_digest(other);
    return strcmp(first, second) == 0;
}
