// The boundary between a WebAssembly module and the JavaScript that runs it, its host.
#pragma once

#ifdef __EMSCRIPTEN__
#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))
#define FOR_HOST(name) __attribute__((export_name(#name)))
#else
#define FROM_HOST(name)
#define FOR_HOST(name)
#endif
