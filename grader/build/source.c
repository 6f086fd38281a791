#include "build/source.h"

#include "model/files.h"

#include <string.h>
#include <unistd.h>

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

GString *source_read(const handed_file *file)
{
    GString *bytes = file->path ? files_try_read(file->path, MOST_SOURCE_BYTES + 1) : NULL;
    return bytes ? bytes : g_string_new(NULL);
}

static finding *bad_file(const handed_file *file, const char *what, const char *advice)
{
    finding *found = finding_new(CAUSE_BAD_FILE, "%s %s.\n%s", file->shown, what, advice);
    found->file = g_strdup(file->shown);
    return found;
}

finding *source_problem(const handed_file *file, const GString *bytes)
{
    if (!file->path)
        return bad_file(file, file->refusal, "Hand in the file itself.");
    if (access(file->path, R_OK) != 0)
        return bad_file(file, "cannot be read", "Check its permissions.");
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

bool source_same(const GString *one, const GString *other)
{
    if (strlen(one->str) < one->len || strlen(other->str) < other->len)
        return g_string_equal(one, other);
    g_autofree char *first = g_strchomp(text_plain(one->str));
    g_autofree char *second = g_strchomp(text_plain(other->str));
    return strcmp(first, second) == 0;
}
