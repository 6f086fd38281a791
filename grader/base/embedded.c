#include "base/embedded.h"

#include "base/fatal.h"

#include <string.h>

const char *embedded_text(const char *name)
{
    for (const embedded_file *file = embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    fatal("this grader was built without %s", name);
}
