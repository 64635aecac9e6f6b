// Marks the functions that the shared library exports. All its other symbols are hidden.
#pragma once

#define LINTEL_API __attribute__((visibility("default")))
