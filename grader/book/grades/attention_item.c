#include "book/grades/attention_item.h"

#include "book/store/decisions_in_force.h"

item *attention_add(term *state, const student *person, const homework *due, const char *kind,
                    const char *about, const char *format, ...)
{
    item *needed = record_new(&item_shape);
    needed->student = g_strdup(person ? person->id : "");
    needed->assignment = g_strdup(due ? due->id : "");
    needed->kind = g_strdup(kind);
    g_autofree char *all = g_strjoin("\n", needed->student, needed->assignment, about, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    needed->id = g_strdup_printf("%s-%.8s", kind, hash);
    va_list arguments;
    va_start(arguments, format);
    needed->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_replace(state->dismissed, g_strdup(needed->id), NULL)) {
        g_ptr_array_add(state->attention, needed);
        return needed;
    }
    record_free(&item_shape, needed);
    return NULL;
}

bool attention_is_settled(const grade *standing, int since_run, bool by_choice_too)
{
    EACH (decision, made, standing->decisions) {
        bool chooses = made->kind == DECIDE_ATTEMPT || made->kind == DECIDE_FILE ||
                       made->kind == DECIDE_ATTACH || made->kind == DECIDE_ADJUST ||
                       made->kind == DECIDE_EXTEND || made->kind == DECIDE_HANDED_IN;
        if (made->kind == DECIDE_SCORE || made->kind == DECIDE_EXCUSE ||
            made->kind == DECIDE_WITHDRAW ||
            (by_choice_too && chooses && made->stamp.run >= since_run))
            return true;
    }
    return decisions_excuse(standing);
}

bool attention_speaks_for_group(const grade *standing)
{
    return !standing->group || standing->group->pdata[0] == standing;
}
