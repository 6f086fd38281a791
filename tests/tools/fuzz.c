/* libFuzzer's way in to the property that the variable PARSER names. */
#include "unit/properties.h"

#include <glib.h>

/* The fuzzer cannot see inside a regular expression, so the highest bytes stand for fragments. */
static void fuzz(const property *parser, const unsigned char *bytes, size_t size)
{
    g_auto(GStrv) fragments = g_strsplit(parser->fragments, "~", -1);
    guint count = g_strv_length(fragments);
    g_autoptr(GString) input = g_string_new(NULL);
    for (size_t i = 0; i < size; i++)
        if (255U - bytes[i] < count)
            g_string_append(input, fragments[255 - bytes[i]]);
        else
            g_string_append_c(input, (char)bytes[i]);
    parser->hold(input->str, input->len);
}

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size)
{
    for (int i = 0; i < PROPERTY_COUNT; i++)
        if (g_strcmp0(properties[i].name, g_getenv("PARSER")) == 0)
            fuzz(&properties[i], bytes, size);
    return 0;
}
