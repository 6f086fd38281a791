#include "cli/manual_and_completion.h"

#include "course/result.h"

static void add_options(GPtrArray *options, const GOptionEntry *table)
{
    for (; table->long_name; table++)
        if (!(table->flags & G_OPTION_FLAG_HIDDEN))
            g_ptr_array_add(options, (void *)table);
}

static GPtrArray *own_options(const command *each)
{
    GPtrArray *options = g_ptr_array_new();
    for (const GOptionEntry *const *table = each->options; *table; table++)
        add_options(options, *table);
    return options;
}

static void describe_options(GString *page, GPtrArray *options)
{
    EACH (GOptionEntry, option, options)
        g_string_append_printf(page, ".TP\n\\fB--%s\\fR %s\n%s.\n", option->long_name,
                               option->arg_description ? option->arg_description : "",
                               option->description);
}

char *manual_page(const command *const *commands)
{
    GString *page = g_string_new(".TH RPSKIT 1 \"\" \"rpskit " RPSKIT_VERSION "\"\n"
                                 ".SH NAME\nrpskit - grade the assignments of a C course\n"
                                 ".SH SYNOPSIS\n.B rpskit\nCOMMAND [OPTION...]\n"
                                 ".PP\nASSIGN is an assignment's id or name.\n.SH COMMANDS\n");
    for (; *commands; commands++) {
        const command *each = *commands;
        g_autoptr(GPtrArray) options = own_options(each);
        g_string_append_printf(page, ".SS \"rpskit %s %s\"\n%s\n", each->name, each->operands,
                               each->summary);
        describe_options(page, options);
        g_string_append_printf(page, ".PP\nExample:\n.B \"rpskit %s\"\n", each->example);
    }
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    add_options(shared, cli_shared_options);
    g_string_append(page, ".SH OPTIONS OF EVERY COMMAND\n");
    describe_options(page, shared);
    g_string_append(
        page, ".SH SEE ALSO\nThe guides are in share/rpskit/docs, where rpskit was installed.\n");
    /* man would set a plain "-" as a hyphen, which cannot be pasted into a shell. */
    g_string_replace(page, "-", "\\-", 0);
    return g_string_free(page, FALSE);
}

char *manual_completion(const command *const *commands)
{
    GString *script = g_string_new("_rpskit() {\n    local word=${COMP_WORDS[COMP_CWORD]} "
                                   "options= assignments=\n    case ${COMP_WORDS[1]} in\n");
    g_autoptr(GPtrArray) names = strings_new();
    for (; *commands; commands++) {
        g_autoptr(GPtrArray) options = own_options(*commands);
        add_options(options, cli_shared_options);
        strings_add(names, "%s", (*commands)->name);
        g_string_append_printf(script, "    %s) options='--help", (*commands)->name);
        EACH (GOptionEntry, option, options)
            g_string_append_printf(script, " --%s", option->long_name);
        g_string_append_printf(script, "'%s ;;\n",
                               strstr((*commands)->operands, "ASSIGN") ? " assignments=yes" : "");
    }
    g_autofree char *all = strings_join(names, " ");
    g_string_append_printf(
        script,
        "    esac\n"
        "    if [ \"$COMP_CWORD\" = 1 ]; then\n"
        "        options='%s'\n"
        "    elif [ \"$assignments$COMP_CWORD\" = yes2 ] && [[ $word != -* ]]; then\n"
        "        options=$(\"$1\" list 2>/dev/null | grep -o '^[[:alnum:]_.-]*')\n"
        "    elif [[ $word != -* ]]; then\n"
        "        options=\n"
        "    fi\n"
        "    mapfile -t COMPREPLY < <(compgen -W \"$options\" -- \"$word\")\n"
        "}\n"
        "complete -o default -F _rpskit rpskit\n",
        all);
    return g_string_free(script, FALSE);
}
