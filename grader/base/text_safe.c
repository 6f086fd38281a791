#include "base/text_safe.h"

#include <stdbool.h>
#include <string.h>

static bool is_harmless(gunichar character)
{
    /* Joiners are part of how Persian names and emoji are spelt. */
    if (character == 0x200c || character == 0x200d)
        return true;
    return g_unichar_validate(character) && g_unichar_isprint(character) && character != 0x2028 &&
           character != 0x2029;
}

void text_append_safe(GString *out, const char *bytes, size_t size)
{
    const char *end = bytes + size;
    while (bytes < end) {
        gunichar character = g_utf8_get_char_validated(bytes, end - bytes);
        if (is_harmless(character)) {
            g_string_append_unichar(out, character);
            bytes = g_utf8_next_char(bytes);
        } else if (*bytes == '\t' || *bytes == '\r' || *bytes == '\n') {
            g_string_append(out, *bytes == '\t' ? "\\t" : *bytes == '\r' ? "\\r" : "\\n");
            bytes++;
        } else {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*bytes++);
        }
    }
}

char *text_safe(const char *text)
{
    GString *out = g_string_new(NULL);
    text_append_safe(out, text, strlen(text));
    return g_string_free(out, FALSE);
}
