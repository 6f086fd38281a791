/* Divides what is still to mark among several markers, as a page for each that needs no server. */
#ifndef REPORT_CLASS_MARKER_SHARES_H
#define REPORT_CLASS_MARKER_SHARES_H

#include "report/class/class_results.h"

/* For each share, its name and then its page. With a `count` of 0 there is a share for each
 * section. */
GPtrArray *shares_make(const class_results *room, guint count, bool is_anonymous);

#endif
