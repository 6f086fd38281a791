/* parse FILE.i...: says where the parser stops in each, if it does. Every file counts as the
 * author's, so the headers' functions are read too. */
#include "base/files.h"
#include "syntax/expanded_source.h"
#include "syntax/tree.h"

#include <stdio.h>

static bool is_any_file(G_GNUC_UNUSED const void *context, G_GNUC_UNUSED const char *name)
{
    return true;
}

int main(int count, char **paths)
{
    int missed = 0;
    for (int i = 1; i < count; i++) {
        g_autoptr(GString) text = files_read(paths[i]);
        g_autoptr(syntax_tree) tree = tree_parse(expanded_scan(text->str, is_any_file, NULL));
        if (tree->outcome != TREE_READ)
            printf("%s: %s:%d: at %s\n", paths[i], tree->stopped_at->file, tree->stopped_at->line,
                   tree->stopped_at->text);
        missed |= tree->outcome != TREE_READ;
    }
    return missed;
}
