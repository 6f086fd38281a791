#include "toolchain/environment_variables.h"

#include <string.h>

#define SEARCH_SETTING "LD_LIBRARY_PATH="

void environment_add(sandbox_spec *spec)
{
    static const char *const settings[] = {"LANG=C.UTF-8",
                                           "TZ=UTC0",
                                           ("HOME=" USER_HOME),
                                           ("USER=" USER_NAME),
                                           ("LOGNAME=" USER_NAME),
                                           ("SHELL=" USER_SHELL),
                                           "TERM=xterm"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        sandbox_set(spec, settings[i]);
}

/* LD_PRELOAD cannot hold a path with a space or a colon, so a library at such a path is found
 * through LD_LIBRARY_PATH. Otherwise its path is given in full, since a script may set a search
 * path of its own. */
void environment_add_for_commands(sandbox_spec *spec)
{
    const char **search = spec->environment;
    while (*search && !g_str_has_prefix(*search, SEARCH_SETTING))
        search++;
    g_autofree char *longer = g_strconcat(*search ? *search : SEARCH_SETTING, *search ? ":" : "",
                                          sandbox_shared_folder(), NULL);
    *search = g_intern_string(longer);
    const char *folder = strpbrk(sandbox_shared_folder(), " :") ? "" : sandbox_shared_folder();
    g_autofree char *preload =
        g_strconcat("LD_PRELOAD=", folder, *folder ? "/" : "", ENVIRONMENT_LIBRARY, NULL);
    sandbox_set(spec, g_intern_string(preload));
}
