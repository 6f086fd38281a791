#include "toolchain/environment.h"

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

/* LD_PRELOAD cannot hold a path that has a space in it, so the library is searched for. */
void environment_add_for_commands(sandbox_spec *spec)
{
    const char **search = spec->environment;
    while (*search && !g_str_has_prefix(*search, SEARCH_SETTING))
        search++;
    g_autofree char *longer = g_strconcat(*search ? *search : SEARCH_SETTING, *search ? ":" : "",
                                          sandbox_shared_folder(), NULL);
    *search = g_intern_string(longer);
    sandbox_set(spec, "LD_PRELOAD=" ENVIRONMENT_LIBRARY);
}
