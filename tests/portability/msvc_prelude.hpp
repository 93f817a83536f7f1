// Lets clang-cl run without Microsoft's SDK. MinGW's C headers and libc++ stand in for it, and they expect GCC, so the
// compiler poses as GCC while it reads those that ask. The code that follows sees MSVC's macros, types and layout.
#pragma once
#pragma clang system_header

#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#define __MINGW32__ 1
#define __MINGW64__ 1

#include <assert.h>
#include <io.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <windows.h>

#undef __GNUC__
#undef __GNUG__
#pragma pop_macro("_MSC_VER")

static_assert(_MSC_VER >= 1930 && sizeof(long) == 4);
