libcore_la_SOURCES += \
	platform/bytes.h \
	platform/clock.c platform/clock.h \
	platform/cpu.c platform/cpu.h \
	platform/error.c platform/error.h \
	platform/file.c platform/file.h \
	platform/memory.c platform/memory.h \
	platform/random.h \
	platform/resources.h \
	platform/system.h \
	platform/text.c platform/text.h \
	platform/threads.c platform/threads.h
vector_sources += platform/vector.h platform/vector/avx2.h platform/vector/neon.h platform/vector/simd128.h

posix_sources = platform/posix/file.c platform/posix/libc.c platform/posix/variant.h
unix_sources = $(posix_sources) platform/posix/memory.c platform/posix/resources.c

if LINUX
libcore_la_SOURCES += $(unix_sources) platform/wait_monotonic.c \
	platform/linux/cgroup.c platform/linux/cgroup.h platform/linux/system.c
test_sources += tests/platform/resources_test.c
endif

if MACOS
libcore_la_SOURCES += $(unix_sources) platform/wait_relative.c platform/macos/compat.h platform/macos/system.c
system_cppflags = -include $(top_srcdir)/platform/macos/compat.h
endif

# Threads in WebAssembly would need shared memory, for which a page must be served with special headers.
if WASM
libcore_la_SOURCES += $(posix_sources) platform/wait_monotonic.c platform/wasm/system.c platform/wasm/zlib.h
else
thread_flags = -pthread
endif

if WINDOWS
libcore_la_SOURCES += platform/wait_relative.c \
	platform/windows/compat.h platform/windows/file.c platform/windows/system.c platform/windows/win32.h
program_system_sources = platform/program/system.h platform/program/windows.c
system_cppflags = -include $(top_srcdir)/platform/windows/compat.h
# With libgcc inside it, the DLL needs no DLL that the programs do not need.
system_library_flags = -avoid-version -export-symbols-regex '^slidestar_' -Wc,-static-libgcc
# GCC spills AVX registers with aligned moves, but does not align the stack for them on Windows (its bug 54412).
system_vector_flags = -Wa,-muse-unaligned-vector-move
else
program_system_sources = platform/program/system.h platform/program/posix.c
endif

test_sources += tests/platform/platform_test.c
