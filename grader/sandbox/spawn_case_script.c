/* Starts bash on a case's script.
 *
 * Commands have no runtime to find their own /tmp for them, so they are told its real name. */
#include "sandbox/internal.h"

#include "base/text.h"

#include <string.h>

static void replace_setting(sandbox_spec *spec, const char *setting)
{
    for (const char **each = spec->environment; *each; each++)
        if (strncmp(*each, setting, strcspn(setting, "=") + 1) == 0)
            *each = setting;
}

pid_t script_spawn(const sandbox_spec *spec, spawn_files files)
{
    g_autoptr(GRegex) temporary = g_regex_new("(?<![\\w./}-])/tmp(?![\\w.-])", 0, 0, NULL);
    g_autofree char *moved =
        g_regex_replace_literal(temporary, spec->script, -1, 0, files.temporary, 0, NULL);
    /* Otherwise bash would become its last command, and die with it. */
    g_autofree char *text = g_strconcat(moved, "\nexit", NULL);
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add(settings, "PATH=%s:/usr/bin:/bin", files.start);
    strings_add(settings, "TMPDIR=%s", files.temporary);
    strings_add(settings, "HOME=%s", files.temporary);
    sandbox_spec own = *spec;
    own.program = "/bin/bash";
    own.argv = (const char *[]){"bash", "--norc", "-c", text, "bash", NULL};
    EACH (char, setting, settings)
        replace_setting(&own, setting);
    return spawn(&own, files);
}
