# Windows, with mingw-w64 and the Universal C Runtime.

WINDRES ?= x86_64-w64-mingw32-windres
EXE := .exe

# windows.h declares only what is needed. GCC would check formats by msvcrt's older printf.
LANGUAGE += -D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -DNOMINMAX -DNOGDI -DNOUSER \
            -D_FILE_OFFSET_BITS=64 -D__USE_MINGW_ANSI_STDIO=0 -include protocol/os/windows/libc.h
WARNINGS += -Wno-format -Wno-format-security

# The console edits lines by itself. TRE gives regex.h.
ADAPTER_PACKAGES := $(filter-out libedit,$(ADAPTER_PACKAGES)) tre
# A static winpthreads may have been built for msvcrt, whose _setjmp has another name here.
SYSTEM_LIBS := -lws2_32 -lbcrypt -lntdll -Wl,--stack,8388608 \
               -Wl,-u,__intrinsic_setjmpex,--defsym,_setjmp=__intrinsic_setjmpex
SYSTEM_SOURCES += protocol/os/posix/thread.c
SYSTEM_OBJECTS := $(BUILD)/obj/protocol/os/windows/start.o $(BUILD)/obj/manifest.o

$(BUILD)/obj/manifest.o: protocol/os/windows/manifest.rc
	@mkdir -p $(@D)
	$(WINDRES) $< -O coff -o $@
