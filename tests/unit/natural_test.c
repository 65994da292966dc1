#include "base/natural.h"
#include "base/slice.h"

#include <criterion/criterion.h>

Test(natural, orders_every_pair) {
    static const char *const names[] = {"",
                                        "9",
                                        "10",
                                        "99999999999999999999998",
                                        "99999999999999999999999",
                                        "run",
                                        "run/z",
                                        "run-1",
                                        "run-02",
                                        "run-2",
                                        "run-2.prof",
                                        "run-010",
                                        "run-10a",
                                        "run-10b",
                                        "run-x",
                                        "v1.9",
                                        "v1.10",
                                        "é"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            int order = natural_compare(names[i], names[j]);
            cr_expect((order < 0) == (i < j) && (order > 0) == (i > j), "%s, %s", names[i],
                      names[j]);
        }
    }
}
