/* libFuzzer's way in to the property that the variable PARSER names. */
#include "unit/properties.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    g_autoptr(GString) ended = g_string_new_len(bytes, (gssize)size);
    for (int i = 0; i < PROPERTY_COUNT; i++)
        if (g_strcmp0(properties[i].name, g_getenv("PARSER")) == 0)
            properties[i].hold(ended->str, size);
    return 0;
}
