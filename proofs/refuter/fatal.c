/* OCaml aborts if memory runs out during a collection. Exit with 2 instead, as on any other failure. */
#include <stdio.h>
#include <unistd.h>
#include <caml/misc.h>

static void fail(char *format, va_list arguments) {
  fputs("vcsearch-verified: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\n", stderr);
  _exit(2);
}

__attribute__((constructor)) static void install(void) { caml_fatal_error_hook = fail; }
