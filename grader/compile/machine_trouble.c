#include "compile/machine_trouble.h"

void machine_trouble_note(machine_trouble *so_far, bool certain, const char *format, ...)
{
    static GMutex one_at_a_time;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&one_at_a_time);
    if (so_far->what && (so_far->certain || !certain))
        return;
    g_free(so_far->what);
    va_list arguments;
    va_start(arguments, format);
    *so_far = (machine_trouble){g_strdup_vprintf(format, arguments), certain};
    va_end(arguments);
}
