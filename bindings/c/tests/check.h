#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lightmesh.h"

#define CHECK(condition)                                                                       \
  do {                                                                                         \
    if (!(condition)) {                                                                        \
      fprintf(stderr, "%s:%d: %s\n  %s\n", __FILE__, __LINE__, #condition, lm_error_message()); \
      exit(EXIT_FAILURE);                                                                      \
    }                                                                                          \
  } while (0)

#define OK(call) CHECK((call) == LM_RESULT_OK)
#define FAILS(call, result, words) CHECK((call) == (result) && strstr(lm_error_message(), words))
